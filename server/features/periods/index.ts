export { adoptPeriods, bookPeriods, dropLapsedPeriods, replacePeriodCharges } from './book.ts';
export { shortfallIn, topUpMinimums } from './minimum.ts';
export { planPeriods, planUpToToday, type PeriodPlan, readStanding } from './plan.ts';
export { type Client, type BilledPeriod, pricePeriod } from './prices.ts';
