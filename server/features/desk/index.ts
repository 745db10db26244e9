export { deskHandlers } from './handlers.ts';
export { cancelOrder, deliverOrder } from './transitions.ts';
