export { packAndDispatch, readDock, type Dock } from './dispatch.ts';
export { packingHandlers } from './handlers.ts';
export { suggestHandlingTask } from './suggest.ts';
