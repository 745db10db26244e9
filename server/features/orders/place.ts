import { hash } from 'node:crypto';
import type { OrderStatus } from '#shared/rules/order-status.ts';
import { fold, joined } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { recordHistory } from '#server/core/history.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Addressee } from '#server/db/tables/orders.ts';
import { reserve } from '../ledger/index.ts';
import { planAllocations, type Site } from './allocate.ts';
import { changeCounts } from './status.ts';

export interface OrderDetails extends Addressee {
  reference: string;
  email: string;
  shipping_method: string;
  note: string;
}

export interface NewOrder {
  details: OrderDetails;
  /** One for each SKU. */
  lines: { item_id: number; quantity: number }[];
}

export function fingerprintOf({ details, lines }: NewOrder): string {
  const fields = Object.entries(details).map(([name, value]) => `${name}=${fold(String(value))}`);
  const contents = lines.map(({ item_id, quantity }) => `${item_id}×${quantity}`);
  return hash('sha256', [...fields, ...contents].toSorted().join('\n'), 'base64url');
}

export function searchKeyOf(details: OrderDetails, trackingId?: string): string {
  return fold(
    joined([details.reference, details.contact_name, details.company_name, trackingId], ' '),
  );
}

interface Placing {
  organisation_id: number;
  warehouse: Site;
  asDrafts?: boolean;
}

/**
 * Saves orders whose references are known to be free, each ready or on backorder, and gives their
 * ids. The caller holds the organisation's lock.
 */
export async function placeOrders(
  run: Command,
  placing: Placing,
  orders: readonly NewOrder[],
): Promise<number[]> {
  const { trx, now } = run;
  const { organisation_id, warehouse, asDrafts = false } = placing;
  // Lines have no ids yet, so the plan names each by its SKU.
  const demands = orders.map(({ lines }) => lines.map((line) => ({ ...line, id: line.item_id })));
  const plans = asDrafts ? [] : await planAllocations(run, warehouse, demands);
  const unfilled: OrderStatus = asDrafts ? 'draft' : 'backorder';

  const rows = orders.map((order, index) => ({
    ...order.details,
    organisation_id,
    warehouse_id: warehouse.id,
    order_type: 'outbound' as const,
    status: plans[index] ? ('ready' as const) : unfilled,
    reference_key: fold(order.details.reference),
    search_key: searchKeyOf(order.details),
    fingerprint: fingerprintOf(order),
    created_at: now.toISOString(),
  }));
  const inserted = await inChunks(rows, (chunk) =>
    trx.insertInto('bookings').values(chunk).returning('id').execute(),
  );
  // Ids rise in the order of insertion, though they may be returned in any order.
  const ids = inserted.map(({ id }) => id).toSorted((a, b) => a - b);

  const lines = await inChunks(
    ids.flatMap((booking_id, index) =>
      (orders[index]?.lines ?? []).map((line) => ({ ...line, booking_id })),
    ),
    (chunk) =>
      trx
        .insertInto('booking_lines')
        .values(chunk)
        .returning(['id', 'booking_id', 'item_id'])
        .execute(),
  );
  const lineIds = new Map(lines.map((line) => [`${line.booking_id} ${line.item_id}`, line.id]));
  const allocations = ids.flatMap((booking_id, index) =>
    (plans[index] ?? []).map((each) => ({
      ...each,
      booking_id,
      line_id: lineIds.get(`${booking_id} ${each.line_id}`) ?? 0,
    })),
  );
  await reserve(trx, allocations);

  await changeCounts(trx, rows, 1);
  const created = ids.map((id, index) => ({
    id,
    action: 'created',
    changes: { status: { before: null, after: rows[index]?.status } },
  }));
  await recordHistory(run, 'bookings', created);
  return ids;
}
