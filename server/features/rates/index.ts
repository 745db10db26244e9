export { rateHandlers } from './handlers.ts';
export { administrationCosts, packingRates, pickingRates, readHandlingRates } from './tables.ts';
export type { HandlingRates } from './tables.ts';
