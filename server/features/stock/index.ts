export { addStock } from './commands.ts';
export { stockHandlers } from './handlers.ts';
export { openingImport, stockExport } from './opening.ts';
export { reallocateExpired } from './expiry.ts';
