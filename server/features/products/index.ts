export { codeClashes, codesOf } from './codes.ts';
export { productHandlers } from './handlers.ts';
export { productExport, productImport } from './import.ts';
export { shopifyCode } from './layouts.ts';
export { hasBarcode, hasWords, suggestSkus } from './search.ts';
export {
  bundles,
  createItem,
  insertItems,
  items,
  itemsByKey,
  kindOf,
  lockItem,
  lockOwnerOf,
  skuLookUp,
  type Item,
} from './table.ts';
export { itemTypes } from './types.ts';
