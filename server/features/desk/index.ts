export { placeOrder } from './create.ts';
export { deskHandlers } from './handlers.ts';
export { cancelOrder, deliverOrder, processOrder } from './transitions.ts';
