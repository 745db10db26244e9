export { warehouseHandlers } from './handlers.ts';
export { warehouses } from './table.ts';
