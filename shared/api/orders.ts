import { z } from 'zod';
import { byId } from '../contract/catalogue.ts';
import { endpoint, nothing } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { download } from '../contract/files.ts';
import { historyOf } from '../contract/history.ts';
import { importFields, importReply, spreadsheetUpload } from '../contract/imports.ts';
import { pageOf, paging } from '../contract/paging.ts';
import { ORDER_ACTIONS, OUTBOUND_STATUSES } from '../rules/order-status.ts';
import { ALL_STAFF, OFFICE, ORDER_DESK } from '../rules/roles.ts';

const status = z.enum(OUTBOUND_STATUSES);

export const orderRow = z.object({
  id: reply.id,
  reference: reply.text,
  status,
  organisation_id: reply.id,
  organisation_name: reply.text,
  contact_name: reply.text,
  suburb: reply.text,
  state: reply.text,
  country_iso2: reply.text,
  tracking_id: reply.text.nullable(),
  created_at: reply.instant,
});
export type OrderRow = z.output<typeof orderRow>;

export const order = orderRow.extend({
  ...reply.address,
  warehouse_id: reply.id,
  warehouse_name: reply.text,
  company_name: reply.text,
  email: reply.text,
  phone: reply.text,
  shipping_method: reply.text,
  note: reply.text,
  dispatched_at: reply.instant.nullable(),
});

const orderLine = z.object({
  id: reply.id,
  item_id: reply.id,
  sku: reply.text,
  name: reply.text,
  quantity: reply.count,
  /** What the order's warehouse has free for other orders, or for this one if it is waiting. */
  available: reply.count,
  allocations: z.array(
    z.object({ location_name: reply.text, lot_code: reply.text.nullable(), quantity: reply.count }),
  ),
});
export type OrderLine = z.output<typeof orderLine>;

const transition = {
  access: ORDER_DESK,
  changes: ['products', 'stock', 'packing'],
  input: byId,
  reply: nothing,
} as const;

export const orders = {
  list: endpoint({
    summary: 'List orders, newest first, with how many each status has',
    route: 'GET bookings',
    access: ALL_STAFF,
    input: z.object({
      ...paging,
      company_ids: field.several(field.id),
      statuses: field.several(field.choice(OUTBOUND_STATUSES)),
      warehouse_id: field.optional(field.id),
      search: field.search,
      oldest_first: field.withDefault(field.flag, false),
    }),
    reply: pageOf('bookings', orderRow).extend({
      filters: z.object({ statuses: z.array(z.object({ value: status, count: reply.count })) }),
    }),
  }),
  show: endpoint({
    summary: 'Read an order with its lines and the actions that its status allows',
    route: 'GET bookings/:id/summary',
    access: ALL_STAFF,
    input: byId,
    reply: z.object({
      booking: order.extend({
        skus: z.array(orderLine),
        actions: z.array(z.enum(ORDER_ACTIONS)),
      }),
    }),
  }),
  history: historyOf('bookings', ALL_STAFF),
  confirm: endpoint({
    ...transition,
    summary: 'Confirm a draft and allocate its stock',
    route: 'POST bookings/:id/confirm',
  }),
  cancel: endpoint({
    ...transition,
    summary: 'Cancel an order and free its stock',
    route: 'POST bookings/:id/cancel',
  }),
  deliver: endpoint({
    ...transition,
    summary: 'Mark a dispatched order as delivered',
    route: 'POST bookings/:id/deliver',
  }),
  template: endpoint({
    summary: 'Download the orders template',
    route: 'GET organisations/:id/orders_template',
    access: OFFICE,
    input: byId,
    reply: download,
  }),
  upload: endpoint({
    summary: "Import and allocate an organisation's orders from the template or a Shopify export",
    route: 'POST organisations/:id/upload_orders',
    access: ORDER_DESK,
    upload: spreadsheetUpload,
    /** The warehouse may be left out while there is only one. */
    input: byId.extend({ ...importFields, warehouse_id: field.optional(field.id) }),
    reply: importReply,
  }),
};
