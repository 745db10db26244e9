import { dayIn } from '#shared/rules/calendar.ts';
import { changesInWords, isOutstanding, type ShopOrder } from '#shared/rules/shop-orders.ts';
import { fold } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { Refusal } from '#server/core/refusal.ts';
import { chunksOf, inChunks } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { readCompany } from '../settings/index.ts';
import { admit } from './admit.ts';
import type { Visit } from './errand.ts';
import { flag } from './flags.ts';
import { follow, linkOf, type Link } from './follow.ts';
import { readRow, rowsOf, saveRow, type ShopRow } from './rows.ts';
import type { Integration } from './table.ts';

/** About 20 ms of work, which is the longest that a scan should wait. */
export const ORDERS_PER_TRANSACTION = 25;

async function insertRows(
  { trx, now }: Command,
  integration: Integration,
  orders: readonly ShopOrder[],
): Promise<ShopRow[]> {
  const { time_zone } = await readCompany(trx);
  const ours = orders.filter(
    (order) =>
      isOutstanding(order) &&
      order.lines.length > 0 &&
      dayIn(time_zone, new Date(order.placed_at)) >= integration.orders_from,
  );
  const rows = await inChunks(ours, (chunk) =>
    trx
      .insertInto('shop_orders')
      .values(
        chunk.map((latest) => ({
          integration_id: integration.id,
          external_id: latest.id,
          reference_key: fold(latest.reference),
          state: 'waiting' as const,
          latest,
          is_outstanding: true,
          first_read_at: now.toISOString(),
        })),
      )
      .returningAll()
      .execute(),
  );
  return rows.toSorted((a, b) => a.id - b.id);
}

/** Stores what the shop says, and gives the rows of those orders that are our concern. */
async function record(
  run: Command,
  integration: Integration,
  orders: readonly ShopOrder[],
): Promise<ShopRow[]> {
  const unseen = new Map(orders.map((order) => [order.id, order]));
  const known = await rowsOf(run.trx, integration.id)
    .where('external_id', 'in', [...unseen.keys()])
    .execute();
  const rows: ShopRow[] = [];
  for (const row of known.toSorted((a, b) => a.id - b.id)) {
    const read = unseen.get(row.external_id) ?? row.latest;
    unseen.delete(row.external_id);
    // A cache in front of the shop may give an older copy than one already read.
    const latest = read.updated_at < row.latest.updated_at ? row.latest : read;
    const reference_key = fold(latest.reference);
    rows.push(
      await saveRow(run.trx, row, { latest, reference_key, is_outstanding: isOutstanding(latest) }),
    );
  }
  return [...rows, ...(await insertRows(run, integration, [...unseen.values()]))];
}

/** Those whose orders have not yet been followed or flagged for what the shop now says. */
async function outOfStep(db: Db, rows: readonly ShopRow[]): Promise<ShopRow[]> {
  const dispatched = await inChunks(
    rows.flatMap((row) => row.booking_id ?? []),
    (ids) =>
      db.selectFrom('bookings').select(['id', 'dispatched_at']).where('id', 'in', ids).execute(),
  );
  const gone = new Set(dispatched.flatMap(({ id, dispatched_at }) => (dispatched_at ? [id] : [])));
  return rows.filter(({ booking_id, taken, latest, changes }) => {
    if (booking_id === null || !taken) return false;
    const present = changesInWords(taken, latest, gone.has(booking_id));
    const isReopened = present === '' && latest.standing === 'open' && taken.standing !== 'open';
    return present !== changes || isReopened;
  });
}

/** A transaction of its own, so that one order's refusal undoes nothing of another's. */
async function followOrFlag({ commit, integration }: Visit, id: number): Promise<void> {
  const onLink = (work: (run: Command, link: Link) => Promise<unknown>): Promise<void> =>
    commit(async (run) => {
      const link = await linkOf(run, await readRow(run.trx, id));
      if (link) await work(run, link);
    });
  try {
    await onLink((run, link) => follow(run, integration, link));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await onLink((run, { row, order, changes }) =>
      flag(run, row, order, { changes, cause: error.message }),
    );
  }
}

/**
 * Brings our orders into line with these, as the shop has just given them. It compares states and
 * knows no events, so reading an order again, or late, changes nothing twice.
 */
export async function takeOrders(visit: Visit, orders: readonly ShopOrder[]): Promise<void> {
  const { integration } = visit;
  for (const chunk of chunksOf(orders, ORDERS_PER_TRANSACTION)) {
    const changed = await visit.commit(async (run) => {
      const rows = await record(run, integration, chunk);
      const isSetAside = (row: ShopRow): boolean => row.state === 'set_aside' && row.is_outstanding;
      await admit(
        run,
        integration,
        rows.filter((row) => row.booking_id === null && !isSetAside(row)),
      );
      return outOfStep(run.trx, rows);
    });
    for (const { id } of changed) await followOrFlag(visit, id);
  }
}

/** The same for orders that are asked for by id, some of which the shop may no longer show. */
export async function takeAfresh(visit: Visit, ids: readonly string[]): Promise<void> {
  const read = await visit.shop.orders(ids);
  const known = await rowsOf(visit.db, visit.integration.id)
    .where('external_id', 'in', ids)
    .execute();
  const missing = known
    .filter((row) => row.is_outstanding && !read.some(({ id }) => id === row.external_id))
    .map(({ latest }): ShopOrder => ({ ...latest, standing: 'missing', lines: [] }));
  await takeOrders(visit, [...read, ...missing]);
}
