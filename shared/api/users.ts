import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { historyOf } from '../contract/history.ts';
import { MANAGERS, OFFICE } from '../rules/roles.ts';

export const USER_ROLES = ['member', 'admin', 'owner'] as const;
export type UserRole = (typeof USER_ROLES)[number];

const user = z.object({
  ...reply.editable,
  organisation_id: reply.id,
  organisation_name: reply.text,
  first_name: reply.text,
  last_name: reply.text,
  full_name: reply.text,
  email: reply.text,
  phone: reply.text,
  address: reply.text,
  role: z.enum(USER_ROLES),
  active: z.boolean(),
  terms_of_service: z.boolean(),
});
export type User = z.output<typeof user>;

/** The people of a client, as opposed to our own staff. */
export const users = {
  ...catalogue({
    path: 'users',
    names: ['user', 'users'],
    read: OFFICE,
    write: MANAGERS,
    changes: ['organisations'],
    fixed: { organisation_id: field.id },
    fields: {
      first_name: field.text(60),
      last_name: field.orEmpty(field.text(60)),
      email: field.email,
      phone: field.orEmpty(field.text(30)),
      address: field.orEmpty(field.text(255)),
      role: field.choice(USER_ROLES).default('member'),
      active: field.withDefault(field.flag, true),
      terms_of_service: field.withDefault(field.flag, false),
    },
    filters: {
      organisation_id: field.optional(field.id),
      active: field.optional(field.flag),
      role: field.optional(field.choice(USER_ROLES)),
      name: field.search,
    },
    row: user,
  }),
  history: historyOf('users', OFFICE),
};
