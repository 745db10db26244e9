export { archivingHandlers, integrationHandlers } from './handlers.ts';
export { shopErrands } from './schedule.ts';
export { shopWebhook } from './webhook.ts';
