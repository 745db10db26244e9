export { finishDrafts, draftAtOnce, planPeriodsTask } from './generate.ts';
export { billingHandlers, draftingHandlers } from './handlers.ts';
export { monthEndJob } from './month-end.ts';
export { previewRepricingTask, repricingJob } from './reprice.ts';
export { recurringFees } from './terms.ts';
export { unbilledTask, totalUnbilled } from './unbilled.ts';
export { accountTask } from './unbilled.ts';
