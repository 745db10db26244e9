export { checkInvoices } from './check.ts';
export { cancelInvoice, recordPayment, writeOff } from './collect.ts';
export { generateDraft, recalculate } from './drafts.ts';
export { invoiceHandlers } from './handlers.ts';
export { invoicePdfTask } from './pdf-task.ts';
export { publishInvoice } from './publish.ts';
export { findInvoice } from './store.ts';
