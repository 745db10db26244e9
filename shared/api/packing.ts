import { z } from 'zod';
import { byId } from '../contract/catalogue.ts';
import { endpoint } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { download } from '../contract/files.ts';
import { ALL_STAFF, FLOOR, OFFICE } from '../rules/roles.ts';
import { carton } from './materials.ts';
import { order, orderRow } from './orders.ts';
import { itemCodes, measures } from './products.ts';

export const PRINTER_RESOLUTIONS = [203, 300] as const;
export type Dpi = (typeof PRINTER_RESOLUTIONS)[number];

export const dpi = field.whole().pipe(z.literal(PRINTER_RESOLUTIONS, 'Choose 203 or 300'));

const labelFormat = { format: field.choice(['pdf', 'zpl']).default('pdf'), dpi: dpi.default(203) };

export const MAX_SCANS = 10_000;

const packJob = z.object({
  booking: order,
  lines: z.array(
    z.object({
      id: reply.id,
      sku: reply.text,
      name: reply.text,
      barcode: reply.text,
      codes: itemCodes,
      tracks_serials: z.boolean(),
      quantity: reply.count,
      ...measures,
      /** Where to fetch the units from, with their lots. */
      places: reply.text,
    }),
  ),
  cartons: z.array(carton),
  services: z.array(reply.named),
});
export type PackJob = z.output<typeof packJob>;

const shipment = z.object({
  tracking_id: reply.text,
  service_name: reply.text,
  carton_name: reply.text,
  weight: reply.count,
});
export type Shipment = z.output<typeof shipment>;

const handlingSuggestion = z.object({
  parcels: z.array(
    z.object({
      parcel_material_id: reply.id,
      carton_name: reply.text,
      contents: z.array(z.object({ sku: reply.text, quantity: reply.count })),
      weight: reply.count,
      service_name: reply.text,
      /** The client's price for the freight and the carton, before GST. */
      amount: reply.money,
    }),
  ),
  /** The SKUs that are in no parcel, because no carton can be sent with one in it. */
  oversize: z.array(reply.text),
  /** The SKUs whose missing weight or size was counted as next to nothing. */
  unmeasured: z.array(reply.text),
});
export type HandlingSuggestion = z.input<typeof handlingSuggestion>;

export const packing = {
  open: endpoint({
    summary:
      'Open the order that a scanned number or reference names, or list the ones it may mean',
    route: 'GET packing/order',
    access: FLOOR,
    input: z.object({ code: field.text(100) }),
    reply: z.object({ job: packJob.nullable(), choices: z.array(orderRow) }),
  }),
  finish: endpoint({
    summary: 'Pack, label and dispatch an order whose scans match its contents',
    route: 'POST bookings/:id/pack',
    access: FLOOR,
    changes: ['orders', 'products', 'stock', 'materials', 'charges'],
    input: byId.extend({
      /** A barcode or SKU for each unit, or a type's barcode for each whole pack. */
      scans: z.array(z.string().max(200)).max(MAX_SCANS),
      serials: z
        .array(z.object({ item_id: field.id, serial: field.code }))
        .max(MAX_SCANS)
        .default([]),
      parcel_material_id: field.id,
      /** Of the whole parcel. Worked out from the SKUs and the carton if left out. */
      weight: field.optional(field.grams),
      /** The service that the order asks for, or else the cheapest, if left out. */
      shipper_service_id: field.optional(field.id),
    }),
    reply: z.object({ shipment }),
  }),
  suggestHandling: endpoint({
    summary:
      "Plan an order's cartons: the fewest parcels, and then the lowest price. Nothing is saved",
    route: 'POST bookings/:id/suggest_handling',
    access: OFFICE,
    input: byId,
    reply: handlingSuggestion,
  }),
  shipment: endpoint({
    summary: 'Read how an order was sent, if it has been',
    route: 'GET bookings/:id/shipment',
    access: ALL_STAFF,
    input: byId,
    reply: z.object({ shipment: shipment.nullable() }),
  }),
  label: endpoint({
    summary: "Draw an order's 100×150 mm label. This never takes a new tracking number",
    route: 'GET bookings/:id/print_shipment_label',
    access: ALL_STAFF,
    input: byId.extend(labelFormat),
    reply: download,
  }),
  packingList: endpoint({
    summary: "Draw an order's packing list, whose barcode opens it at the packing station",
    route: 'GET bookings/:id/print-packaging-list',
    access: ALL_STAFF,
    input: byId,
    reply: download,
  }),
  testLabel: endpoint({
    summary: 'Draw a label for trying a printer',
    route: 'GET packing/test_label',
    access: ALL_STAFF,
    input: z.object(labelFormat),
    reply: download,
  }),
};
