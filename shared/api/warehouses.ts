import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import { endpoint, nothing } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { RATE_PLACES } from '../rules/money.ts';
import { ALL_STAFF, MANAGERS } from '../rules/roles.ts';

const warehouse = z.object({
  ...reply.editable,
  ...reply.address,
  name: reply.text,
  time_zone: reply.text,
  floor_space: reply.hundredths,
  storage_space: reply.hundredths,
  capacity: reply.count,
  price_per_cubic_meter: reply.rate,
  manager_id: reply.id.nullable(),
  manager_name: reply.text.nullable(),
});
export type Warehouse = z.output<typeof warehouse>;

export const inWarehouse = { warehouse_id: field.id };

export const warehouses = {
  ...catalogue({
    path: 'warehouses',
    names: ['warehouse', 'warehouses'],
    read: ALL_STAFF,
    write: MANAGERS,
    changes: 'everything',
    envelope: 'warehouse',
    fields: {
      name: field.text(),
      ...field.address,
      /** The company's own, if left out. */
      time_zone: field.timeZone.optional(),
      floor_space: field.decimal(2, { min: 1 }),
      storage_space: field.decimal(2, { min: 1 }),
      capacity: field.whole({ min: 1, invalid: 'Please enter a valid value' }),
      price_per_cubic_meter: field.decimal(RATE_PLACES, {
        min: 1,
        max: 1_000_000,
        invalid: field.INVALID_PRICE,
      }),
      manager_id: field.id,
    },
    filters: { name: field.search },
    row: warehouse,
  }),
  options: endpoint({
    summary: 'What the warehouse form offers',
    route: 'GET warehouses/new',
    access: MANAGERS,
    input: nothing,
    reply: z.object({
      admin_users: z.array(z.object({ id: reply.id, full_name: reply.text })),
      time_zone: reply.text,
    }),
  }),
};
