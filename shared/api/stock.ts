import { z } from 'zod';
import { byId } from '../contract/catalogue.ts';
import { endpoint } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { pageOf, paging } from '../contract/paging.ts';
import { LOCATION_KINDS } from '../rules/allocation.ts';
import { ALL_STAFF, FLOOR, MANAGERS } from '../rules/roles.ts';

export const MOVEMENT_KINDS = ['receipt', 'count', 'dispatch'] as const;
export type MovementKind = (typeof MOVEMENT_KINDS)[number];

const place = {
  warehouse_name: reply.text,
  location_name: reply.text,
  lot_code: reply.text.nullable(),
};

const balance = z.object({
  id: reply.id,
  ...place,
  location_id: reply.id,
  location_kind: z.enum(LOCATION_KINDS),
  expires_on: reply.day.nullable(),
  on_hand: reply.count,
  allocated: reply.count,
  available: reply.count,
});
export type Balance = z.output<typeof balance>;

const movement = z.object({
  id: reply.id,
  ...place,
  created_at: reply.instant,
  kind: z.enum(MOVEMENT_KINDS),
  quantity: reply.count,
  reason: reply.text,
  booking_id: reply.id.nullable(),
  user_name: reply.text.nullable(),
});
export type Movement = z.output<typeof movement>;

/** How many orders the change moved out of, and into, backorder. */
const effect = z.object({ released_orders: reply.count, backordered_orders: reply.count });
export type StockEffect = z.output<typeof effect>;

export const stock = {
  balances: endpoint({
    summary: "List where a SKU's stock is",
    route: 'GET items/:id/locations',
    access: ALL_STAFF,
    input: byId.extend(paging),
    reply: pageOf('balances', balance),
  }),
  movements: endpoint({
    summary: "List a SKU's ledger, newest first",
    route: 'GET items/:id/movement',
    access: ALL_STAFF,
    input: byId.extend(paging),
    reply: pageOf('movements', movement),
  }),
  add: endpoint({
    summary: 'Add stock to a location, and release the backorders that it fills',
    route: 'POST items/:id/add_stock',
    access: MANAGERS,
    changes: ['products', 'orders', 'packing'],
    input: byId.extend({
      location_id: field.id,
      quantity: field.units,
      lot_code: field.orEmpty(field.code),
      expires_on: field.optional(field.day),
      reason: field.orEmpty(field.text(200)),
    }),
    reply: effect,
  }),
  count: endpoint({
    summary: 'Correct one balance to what was counted',
    route: 'POST items/:id/stock_check',
    access: FLOOR,
    changes: ['products', 'orders', 'packing'],
    input: byId.extend({
      balance_id: field.id,
      /** What the counter was shown. The count is refused if stock has moved since. */
      expected: field.optional(field.whole()),
      counted: field.whole(),
      reason: field.text(200),
    }),
    reply: effect,
  }),
};
