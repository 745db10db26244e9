export { inboundHandlers } from './handlers.ts';
export { finishInbound, hasReceived, reopenInbound } from './process.ts';
export { markArrived } from './receive.ts';
export { unitsOf } from './report.ts';
export { requireReturnable } from './returns.ts';
