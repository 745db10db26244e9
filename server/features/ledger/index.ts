export { readAllocations, release, reserve } from './allocations.ts';
export type { OrderAllocation, PlacedAllocation } from './allocations.ts';
export { checkLedger } from './check.ts';
export { readHoldings } from './holdings.ts';
export { balanceAt, postMovements } from './movements.ts';
