export { extraHandlers } from './handlers.ts';
