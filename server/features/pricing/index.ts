export { replaceFreight, bookCharges, withdrawCharges } from './book.ts';
export { readPricing, pricingHandlers } from './handlers.ts';
export { priceOrder } from './work.ts';
