import { portalEndpoint } from '../../contract/endpoint.ts';
import { platform } from '../platform.ts';
import { portalSession } from './session.ts';
import { portalTeam } from './team.ts';
import { portalTickets } from './tickets.ts';

/** What a client's own users may call. Each reply has a schema of its own, holding only what they may see. */
export const portal = {
  session: portalSession,
  team: portalTeam,
  tickets: portalTickets,
  jobStatus: portalEndpoint({
    summary: "Follow one of the user's own uploads",
    route: 'GET /portal/job-status',
    permission: 'overview:general',
    input: platform.jobStatus.input,
    reply: platform.jobStatus.reply,
  }),
};
