import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { ADMINS, OFFICE, ROLES } from '../rules/roles.ts';

const staffMember = z.object({
  ...reply.editable,
  email: reply.text,
  first_name: reply.text,
  last_name: reply.text,
  full_name: reply.text,
  role: z.enum(ROLES),
  job_role: reply.text,
  active: z.boolean(),
});
export type StaffMember = z.output<typeof staffMember>;

export const staff = catalogue({
  path: 'admin_users',
  names: ['admin_user', 'admin_users'],
  read: OFFICE,
  write: ADMINS,
  changes: ['warehouses'],
  fields: {
    first_name: field.text(60),
    last_name: field.orEmpty(field.text(60)),
    email: field.email,
    role: field.choice(ROLES),
    job_role: field.orEmpty(field.text(60)),
    password: field.newPassword,
    active: field.withDefault(field.flag, true),
  },
  filters: { name: field.search },
  row: staffMember,
});
