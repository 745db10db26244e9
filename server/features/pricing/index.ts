export {
  replaceFreight,
  bookCharges,
  withdrawCharges,
  isFreightDifferent,
  bookedCharges,
  requireFreightUnpublished,
} from './book.ts';
export { readPricing, pricingHandlers, estimatedRates } from './handlers.ts';
export { priceOrder } from './work.ts';
