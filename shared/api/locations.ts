import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { LOCATION_KINDS } from '../rules/allocation.ts';
import { ALL_STAFF, MANAGERS } from '../rules/roles.ts';
import { inWarehouse } from './warehouses.ts';

const location = z.object({
  ...reply.editable,
  warehouse_id: reply.id,
  name: reply.text,
  barcode: reply.text,
  kind: z.enum(LOCATION_KINDS),
  aisle: reply.text,
  position: reply.count.nullable(),
  level: reply.count.nullable(),
});
export type Location = z.output<typeof location>;

export const locations = catalogue({
  path: 'warehouses/:warehouse_id/locations',
  names: ['location', 'locations'],
  read: ALL_STAFF,
  write: MANAGERS,
  changes: ['stock', 'products'],
  parent: inWarehouse,
  fields: {
    name: field.code,
    /** The name, if left blank. */
    barcode: field.orEmpty(field.code),
    kind: field.choice(LOCATION_KINDS).default('pick'),
    aisle: field.orEmpty(field.text(20)),
    position: field.optional(field.whole({ max: 9999 })),
    level: field.optional(field.whole({ max: 99 })),
  },
  filters: { name: field.search },
  row: location,
});
