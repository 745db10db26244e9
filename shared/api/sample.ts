import { endpoint, nothing } from '../contract/endpoint.ts';
import { ADMINS } from '../rules/roles.ts';

export const sample = {
  fill: endpoint({
    summary: 'Add a sample warehouse to a database that has no clients yet',
    route: 'POST sample',
    access: ADMINS,
    changes: 'everything',
    input: nothing,
    reply: nothing,
  }),
};
