export { placeOrder } from './create.ts';
export { deskHandlers } from './handlers.ts';
export { cancelOrder, confirmOrder, deliverOrder, processOrder } from './transitions.ts';
export { readdress } from './address.ts';
export { replaceSkus } from './edit.ts';
