import { z } from 'zod';
import { byId } from '../contract/catalogue.ts';
import { endpoint, nothing } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { historyOf } from '../contract/history.ts';
import { uploadEndpoints } from '../contract/imports.ts';
import { pageOf, paging } from '../contract/paging.ts';
import { SKU_TYPES } from '../rules/allocation.ts';
import { ORDER_ACTIONS, OUTBOUND_STATUSES } from '../rules/order-status.ts';
import { ALL_STAFF, OFFICE, ORDER_DESK } from '../rules/roles.ts';

const status = z.enum(OUTBOUND_STATUSES);

export const orderRow = z.object({
  id: reply.id,
  reference: reply.text,
  status,
  organisation_id: reply.id,
  organisation_name: reply.text,
  /** Its client is on stop, so it cannot be packed. */
  on_stop: z.boolean(),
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
  /** The bundle that it was ordered in, as it was made up at the time. */
  bundle_sku: reply.text.nullable(),
  bundle_quantity: reply.count.nullable(),
  allocations: z.array(
    z.object({
      location_name: reply.text,
      lot_code: reply.text.nullable(),
      sku_type: z.enum(SKU_TYPES),
      quantity: reply.count,
    }),
  ),
  serials: z.array(reply.text),
});
export type OrderLine = z.output<typeof orderLine>;

const orderedQuantity = z.object({
  id: reply.id,
  sku: reply.text,
  name: reply.text,
  orders: reply.count,
  ordered: reply.count,
  dispatched: reply.count,
  open: reply.count,
});
export type OrderedQuantity = z.output<typeof orderedQuantity>;

const filters = {
  ...paging,
  company_ids: field.several(field.id),
  statuses: field.several(field.choice(OUTBOUND_STATUSES)),
  warehouse_id: field.optional(field.id),
  search: field.search,
  oldest_first: field.withDefault(field.flag, false),
};

const listing = {
  access: ALL_STAFF,
  reply: pageOf('bookings', orderRow).extend({
    filters: z.object({ statuses: z.array(z.object({ value: status, count: reply.count })) }),
  }),
};

const transition = {
  access: ORDER_DESK,
  changes: ['products', 'bundles', 'stock', 'packing'],
  input: byId,
  reply: nothing,
} as const;

export const orders = {
  list: endpoint({
    ...listing,
    summary: 'List orders, with how many each status has',
    route: 'GET bookings',
    input: z.object(filters),
  }),
  ofOrganisation: endpoint({
    ...listing,
    summary: "List one organisation's orders",
    route: 'GET organisations/:id/orders',
    input: byId.extend(filters),
  }),
  ofItem: endpoint({
    summary: 'List the orders for a SKU, newest first',
    route: 'GET items/:id/orders',
    access: ALL_STAFF,
    input: byId.extend(paging),
    reply: pageOf('bookings', orderRow.extend({ quantity: reply.count })),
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
  ...uploadEndpoints({
    owner: 'organisations',
    name: 'orders',
    access: ORDER_DESK,
    changes: transition.changes,
    /** Left out, each order goes to the best warehouse that serves its country. */
    options: { warehouse_id: field.optional(field.id) },
  }),
  quantities: endpoint({
    summary: "List the units of each SKU that an organisation's customers ordered, most first",
    route: 'GET organisations/:id/ordered_quantities',
    access: OFFICE,
    input: byId.extend({
      from: field.optional(field.day),
      to: field.optional(field.day),
      ...paging,
    }),
    reply: pageOf('ordered_quantities', orderedQuantity),
  }),
};
