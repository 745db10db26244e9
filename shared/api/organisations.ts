import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import { endpoint } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { historyOf } from '../contract/history.ts';
import { pageOf, paging } from '../contract/paging.ts';
import { FREIGHT_LEVELS, HANDLING_LEVELS } from '../rules/charges.ts';
import { ALL_STAFF, MANAGERS, OFFICE } from '../rules/roles.ts';

const organisation = z.object({
  ...reply.editable,
  ...reply.address,
  name: reply.text,
  contact_name: reply.text,
  email: reply.text,
  phone: reply.text,
  abn: reply.text,
  payment_terms: reply.count,
  handling_level: reply.count,
  freight_level: reply.count,
});
export type Organisation = z.output<typeof organisation>;

const { list, show, create, update } = catalogue({
  path: 'organisations',
  names: ['organisation', 'organisations'],
  read: OFFICE,
  write: MANAGERS,
  changes: 'everything',
  fields: {
    name: field.text(),
    contact_name: field.orEmpty(field.text()),
    email: field.orEmpty(field.email),
    phone: field.orEmpty(field.text(30)),
    abn: field.orEmpty(field.abn),
    ...field.optionalAddress,
    /** Days from an invoice's date to its due date. */
    payment_terms: field.withDefault(field.whole({ max: 365 }), 14),
    handling_level: field.level(HANDLING_LEVELS).default(1),
    freight_level: field.level(FREIGHT_LEVELS).default(1),
  },
  filters: { name: field.search },
  row: organisation,
});

export const organisations = {
  list,
  show,
  create,
  update,
  names: endpoint({
    summary: 'Find organisations by name or id, for pickers',
    route: 'GET search/organisations',
    access: ALL_STAFF,
    input: z.object({ name: field.search, ids: field.several(field.id), ...paging }),
    reply: pageOf('organisations', reply.named),
  }),
  history: historyOf('organisations', OFFICE),
};
