import type { SchemaWords } from '../dialects/dialect.ts';
import type { Tally } from '../dialects/tally.ts';

export const unbilledTotals: Tally = {
  name: 'unbilled_totals',
  source: 'charges',
  reads: ['organisation_id', 'invoice_id', 'period_id', 'amount', 'unpriced_reason'],
  where: 'invoice_id is null and period_id is null',
  keys: { organisation_id: ['bigint', 'organisation_id'] },
  sums: { amount: 'amount', unpriced: 'case when unpriced_reason is null then 0 else 1 end' },
};

/** Like lines are counted together, so that each cost can be rounded to cents as its price was. */
export const invoicedTotals: Tally = {
  name: 'invoiced_totals',
  source: 'charges',
  reads: ['invoice_id', 'section', 'cost', 'quantity', 'amount'],
  where: 'invoice_id is not null',
  keys: {
    invoice_id: ['bigint', 'invoice_id'],
    section: ['text', 'section'],
    cost: ['bigint', 'cost'],
    quantity: ['bigint', 'quantity'],
  },
  sums: { amount: 'amount' },
};

export const materialTotals: Tally = {
  name: 'material_totals',
  source: 'material_movements',
  reads: ['parcel_material_id', 'kind', 'created_at', 'quantity'],
  where: 'true',
  keys: {
    parcel_material_id: ['bigint', 'parcel_material_id'],
    kind: ['text', 'kind'],
    utc_day: ['text', 'substr(created_at, 1, 10)'],
  },
  sums: { quantity: 'quantity' },
};

export const dailyMovements: Tally = {
  name: 'daily_movements',
  source: 'stock_movements',
  reads: ['item_id', 'moved_on', 'balance_id', 'quantity'],
  where: 'true',
  keys: {
    item_id: ['bigint', 'item_id'],
    moved_on: ['text', 'moved_on'],
    balance_id: ['bigint', 'balance_id'],
  },
  sums: { quantity: 'quantity' },
};

export function runningTotals({ tally, steadySearchIndex }: SchemaWords): string[] {
  return [
    ...[unbilledTotals, invoicedTotals, materialTotals, dailyMovements].flatMap(tally),
    ...['items', 'bookings'].flatMap(steadySearchIndex),
    // Holds what the order list's counts need of a search's matches, so that they read no order.
    'create index bookings_in_brief on bookings (id, status, organisation_id, warehouse_id, order_type)',
    'drop index stock_movements_by_day',
    'drop index bookings_by_dispatch',
    'create index bookings_by_dispatch on bookings (dispatched_at, warehouse_id) where dispatched_at is not null',
    `create index material_receipts on material_movements (parcel_material_id, kind, id) where kind = 'receipt'`,
  ];
}
