export { addStock } from './commands.ts';
export { stockHandlers } from './handlers.ts';
