export { accounts, createFirstAdmin } from './accounts.ts';
export { authHandlers } from './handlers.ts';
export { hashPassword } from './passwords.ts';
export { authenticate, endSessionsOf } from './sessions.ts';
export { withPassword, wrongCredentials } from './throttle.ts';
