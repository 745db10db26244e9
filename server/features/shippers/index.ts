export { shipperHandlers } from './handlers.ts';
export { readFreightServices, services, shippers, zones } from './tables.ts';
export type { RateCardService } from './tables.ts';
