export { productHandlers } from './handlers.ts';
export { insertItems, productImport } from './import.ts';
export { shopifyCode } from './layouts.ts';
export { itemsByKey, lockItem } from './table.ts';
