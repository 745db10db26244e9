import { z } from 'zod';
import { catalogue } from '../contract/catalogue.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { freightMargins } from '../contract/margins.ts';
import { FINANCE, OFFICE } from '../rules/roles.ts';
import { inWarehouse } from './warehouses.ts';

const shipper = z.object({
  ...reply.editable,
  warehouse_id: reply.id,
  name: reply.text,
  tracking_prefix: reply.text,
});
export type Shipper = z.output<typeof shipper>;

const zone = z.object({
  ...reply.editable,
  name: reply.text,
  country_iso2: reply.text,
  postcodes: reply.text,
});
export type ShipperZone = z.output<typeof zone>;

const service = z.object({
  ...reply.editable,
  ...freightMargins.reply,
  shipper_id: reply.id,
  name: reply.text,
  cubic_factor: reply.count,
  fuel_levy: reply.percent,
  prices: z.array(
    z.object({ shipper_zone_id: reply.id, max_weight: reply.count, cost: reply.cost }),
  ),
});
export type ShipperService = z.output<typeof service>;

const prices = z
  .array(z.object({ shipper_zone_id: field.id, max_weight: field.grams, cost: field.rate }))
  .min(1, 'Give at least one price')
  .max(2000, 'Give at most 2,000 prices')
  .superRefine((all, context) => {
    const seen = new Set<string>();
    for (const [index, { shipper_zone_id, max_weight }] of all.entries()) {
      const key = `${shipper_zone_id} ${max_weight}`;
      const message = 'This zone already has a price up to this weight';
      if (seen.has(key)) context.addIssue({ code: 'custom', path: [index, 'max_weight'], message });
      seen.add(key);
    }
  });

const ofShipper = { shipper_id: field.id };
const access = { read: OFFICE, write: FINANCE };

export const shippers = {
  ...catalogue({
    ...access,
    path: 'shippers',
    names: ['shipper', 'shippers'],
    fixed: inWarehouse,
    fields: {
      name: field.text(40),
      tracking_prefix: field
        .text()
        .toUpperCase()
        .regex(/^[A-Z]{2,6}$/, 'Use two to six letters'),
    },
    filters: { warehouse_id: field.optional(field.id) },
    row: shipper,
  }),
  zones: catalogue({
    ...access,
    path: 'shippers/:shipper_id/shipper_zones',
    names: ['shipper_zone', 'shipper_zones'],
    parent: ofShipper,
    fields: {
      name: field.text(60),
      country_iso2: field.country,
      postcodes: field.orEmpty(field.text(5000)),
    },
    row: zone,
  }),
  services: catalogue({
    ...access,
    path: 'shipper_services',
    names: ['shipper_service', 'shipper_services'],
    fixed: ofShipper,
    fields: {
      name: field.text(40),
      cubic_factor: field.withDefault(field.whole({ max: 1000 }), 250),
      fuel_levy: field.withDefault(field.percent, 0),
      prices,
      ...freightMargins.fields,
    },
    filters: ofShipper,
    row: service,
  }),
};
