import { sql } from 'kysely';
import { orderNumber } from '#shared/rules/order-status.ts';
import type { Db } from '#server/db/tables/index.ts';
import { countKey } from './status.ts';

const COUNTED = ['organisation_id', 'warehouse_id', 'order_type', 'status'] as const;

async function checkCounts(db: Db): Promise<string[]> {
  const kept = await db.selectFrom('booking_counts').selectAll().execute();
  const actual = await db
    .selectFrom('bookings')
    .select([...COUNTED, sql<number>`count(*)`.as('total')])
    .groupBy(COUNTED)
    .execute();
  const counters = new Map(kept.map((row) => [countKey(row), row.total]));
  const orders = new Map(actual.map((row) => [countKey(row), row.total]));
  return [...new Set([...counters.keys(), ...orders.keys()])]
    .map((key) => ({ key, counter: counters.get(key) ?? 0, count: orders.get(key) ?? 0 }))
    .filter(({ counter, count }) => counter !== count)
    .map(
      ({ key, counter, count }) =>
        `The order counter "${key}" shows ${counter}, but there are ${count}`,
    );
}

/** A ready order holds exactly its lines, and no other order holds anything. */
async function checkAllocations(db: Db): Promise<string[]> {
  const { rows } = await sql<{ id: number; status: string }>`
    select distinct bookings.id, status from bookings
    join booking_lines line on line.booking_id = bookings.id
    where case status when 'ready' then line.quantity else 0 end <> (
      select coalesce(sum(quantity * units), 0) from allocations
      join stock_balances on stock_balances.id = balance_id
      where booking_id = bookings.id and line_id = line.id
    )`.execute(db);
  return rows.map(
    ({ id, status }) => `Order ${orderNumber(id)} is ${status}, but its allocations do not agree`,
  );
}

export async function checkOrders(db: Db): Promise<string[]> {
  return [...(await checkCounts(db)), ...(await checkAllocations(db))];
}
