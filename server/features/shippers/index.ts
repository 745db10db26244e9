import { cardExport, cardImport } from './card-import.ts';
import { priceListTask } from './price-list.ts';
import { reportLinesTask, reportTask } from './report.ts';

export { shipperHandlers } from './handlers.ts';
export { priceListTask, type PriceList } from './price-list.ts';
export { readFreightServices, readOwnAccounts, services, shippers, zones } from './tables.ts';
export type { RateCardService } from './tables.ts';

export const shipperImports = [cardImport];
export const shipperExports = [cardExport];
export const shipperTasks = [reportTask, reportLinesTask, priceListTask];
