export { replaceFreight, bookCharges, withdrawCharges, isFreightDifferent } from './book.ts';
export { readPricing, pricingHandlers } from './handlers.ts';
export { priceOrder } from './work.ts';
