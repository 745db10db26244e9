import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { handlingMargins } from '../contract/margins.ts';
import { ALL_STAFF, MANAGERS } from '../rules/roles.ts';
import { inWarehouse } from './warehouses.ts';

export const MATERIAL_TYPES = ['carton', 'satchel'] as const;
export type MaterialType = (typeof MATERIAL_TYPES)[number];

export const carton = z.object({
  id: reply.id,
  title: reply.text,
  sku: reply.text,
  length: reply.count,
  width: reply.count,
  height: reply.count,
  weight: reply.count,
  max_weight: reply.count.nullable(),
});

const material = carton.extend({
  ...reply.editable,
  ...handlingMargins.reply,
  warehouse_id: reply.id,
  warehouse_name: reply.text,
  material_type: z.enum(MATERIAL_TYPES),
  cost: reply.cost,
});
export type Material = z.output<typeof material>;

export const materials = catalogue({
  path: 'parcel_materials',
  names: ['parcel_material', 'parcel_materials'],
  read: ALL_STAFF,
  write: MANAGERS,
  fixed: inWarehouse,
  fields: {
    title: field.text(),
    sku: field.code,
    material_type: field.choice(MATERIAL_TYPES).default('carton'),
    length: field.millimetres,
    width: field.millimetres,
    height: field.millimetres,
    weight: field.grams,
    max_weight: field.optional(field.grams),
    cost: field.rate,
    ...handlingMargins.fields,
  },
  filters: { title: field.search },
  row: material,
});
