import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import { endpoint, nothing } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { handlingMargins } from '../contract/margins.ts';
import { pageOf, paging } from '../contract/paging.ts';
import { FINANCE, OFFICE } from '../rules/roles.ts';
import { inWarehouse } from './warehouses.ts';

export const MAX_PICK_TIERS = 5;

const flatRate = z.object({
  ...reply.editable,
  ...handlingMargins.reply,
  title: reply.text,
  cost: reply.cost,
});
export type FlatRateRow = z.output<typeof flatRate>;

const flatRateFields = { title: field.text(), cost: field.rate, ...handlingMargins.fields };

const describedRate = flatRate.extend({ description: reply.text });
export type DescribedRateRow = z.output<typeof describedRate>;

const describedRates = {
  read: OFFICE,
  write: FINANCE,
  parent: inWarehouse,
  fields: { ...flatRateFields, description: field.orEmpty(field.text(300)) },
  row: describedRate,
};

const handling = flatRate.extend({
  min_volume: reply.count,
  max_volume: reply.count.nullable(),
  min_actual_weight: reply.count,
  max_actual_weight: reply.count.nullable(),
  max_height: reply.count.nullable(),
});
export type HandlingRow = z.output<typeof handling>;

const pickRate = z.object({
  ...reply.editable,
  ...handlingMargins.reply,
  min_weight: reply.count,
  max_weight: reply.count,
  picks: z.array(z.object({ volume_range: reply.count.nullable(), cost: reply.cost })),
});
export type PickRateRow = z.output<typeof pickRate>;

const tiers = z
  .array(z.object({ volume_range: field.optional(field.units), cost: field.rate }))
  .min(1, 'Give at least one tier')
  .max(MAX_PICK_TIERS, `Give at most ${MAX_PICK_TIERS} tiers`)
  .superRefine((all, context) => {
    for (const [index, { volume_range }] of all.entries()) {
      const path = [index, 'volume_range'];
      const refuse = (message: string): void => context.addIssue({ code: 'custom', path, message });
      if (index === all.length - 1) {
        if (volume_range !== null) refuse('Leave the last tier open, so that every pick is priced');
      } else if (volume_range === null) refuse(field.REQUIRED);
      else if (volume_range <= (all[index - 1]?.volume_range ?? 0)) {
        refuse('Each tier must end after the one before');
      }
    }
  });

const pickRateFields = {
  min_weight: field.withDefault(field.whole(), 0),
  max_weight: field.grams,
  picks: tiers,
  ...handlingMargins.fields,
};

const savedPickRate = z.object({ pick_rate: pickRate });

export const rates = {
  packing: catalogue({
    path: 'warehouses/:warehouse_id/handlings',
    names: ['handling', 'handlings'],
    read: OFFICE,
    write: FINANCE,
    parent: inWarehouse,
    fields: {
      ...flatRateFields,
      min_volume: field.withDefault(field.whole(), 0),
      max_volume: field.optional(field.whole({ min: 1 })),
      min_actual_weight: field.withDefault(field.whole(), 0),
      max_actual_weight: field.optional(field.grams),
      max_height: field.optional(field.millimetres),
    },
    row: handling,
  }),
  administration: catalogue({
    ...describedRates,
    path: 'warehouses/:warehouse_id/administration_costs',
    names: ['administration_cost', 'administration_costs'],
  }),
  prepping: catalogue({
    ...describedRates,
    path: 'warehouses/:warehouse_id/preppings',
    names: ['prepping', 'preppings'],
  }),
  inbound: catalogue({
    ...describedRates,
    path: 'warehouses/:warehouse_id/inbound_charges',
    names: ['inbound_charge', 'inbound_charges'],
  }),
  picking: {
    list: endpoint({
      summary: 'List picking rates by weight band',
      route: 'GET warehouses/:warehouse_id/picks',
      access: OFFICE,
      input: z.object({ ...inWarehouse, ...paging }),
      reply: pageOf('pick_rates', pickRate),
    }),
    create: endpoint({
      summary: 'Add a weight band with its volume tiers',
      route: 'POST warehouses/:warehouse_id/picks/batch_create',
      access: FINANCE,
      input: z.object({ ...inWarehouse, ...pickRateFields }),
      reply: savedPickRate,
    }),
    update: endpoint({
      summary: "Replace a weight band's bounds, tiers and margins",
      route: 'PATCH warehouses/:warehouse_id/picks/batch_update',
      access: FINANCE,
      input: z.object({
        ...inWarehouse,
        id: field.id,
        version: field.id.optional(),
        ...pickRateFields,
      }),
      reply: savedPickRate,
    }),
    remove: endpoint({
      summary: 'Archive a weight band with its tiers',
      route: 'PATCH warehouses/:warehouse_id/picks/batch_archive',
      access: FINANCE,
      input: z.object({ ...inWarehouse, id: field.id }),
      reply: nothing,
    }),
  },
};
