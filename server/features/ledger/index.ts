export { readAllocations, release, reserve, type PlacedAllocation } from './allocations.ts';
export {
  balancesOf,
  keyOfPlace,
  looseBeside,
  openBalances,
  type Balance,
  type Place,
} from './balances.ts';
export { checkLedger } from './check.ts';
export { readHoldings, warehouseDays } from './holdings.ts';
export { postMovements, type Cause } from './movements.ts';
