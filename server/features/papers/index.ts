import type { api } from '#shared/api/index.ts';
import type { Handlers } from '#server/http/handler.ts';
import { invoicePdfTask } from './pdf-task.ts';

export const paperTasks = [invoicePdfTask];

export const paperHandlers: Handlers<typeof api.papers> = {
  pdf: ({ id }, { server, now }) => server.tasks.run(invoicePdfTask, { id, now }),
};
