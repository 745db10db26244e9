export { displace, resettle, type Displaced } from './allocate.ts';
export { checkOrders } from './check.ts';
export { orderHandlers } from './handlers.ts';
export { orderImport } from './import.ts';
export { fingerprintOf, placeOrders, searchKeyOf, type NewOrder } from './place.ts';
export { lockOrder, namedOrders, readOrder, readPackLines, type Order } from './read.ts';
export { setStatus } from './status.ts';
export { cancelOrder, deliverOrder } from './transitions.ts';
