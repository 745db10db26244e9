export {
  replaceFreight,
  bookCharges,
  withdrawCharges,
  isFreightDifferent,
  bookedCharges,
} from './book.ts';
export { readPricing, pricingHandlers } from './handlers.ts';
export { priceOrder } from './work.ts';
