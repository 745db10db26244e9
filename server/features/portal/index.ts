import type { api } from '#shared/api/index.ts';
import { readJob } from '#server/core/jobs.ts';
import type { Handlers } from '#server/http/handler.ts';
import { sessionHandlers } from './session.ts';
import { teamHandlers } from './team.ts';
import { portalTicketHandlers } from './tickets.ts';

export { authenticateClient } from './session.ts';

export const portalHandlers: Handlers<typeof api.portal> = {
  session: sessionHandlers,
  team: teamHandlers,
  tickets: portalTicketHandlers,
  jobStatus: ({ job_uid }, { db, client }) => readJob(db, job_uid, { user_id: client.id }),
};
