export { commissionTasks } from './commission.ts';
export { agentHandlers } from './handlers.ts';
