import { sql, type Expression, type SqlBool } from 'kysely';
import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { orderIdFrom, OUTBOUND_STATUSES } from '#shared/rules/order-status.ts';
import { fold } from '#shared/rules/text.ts';
import { isIndexed, type Database } from '#server/db/dialects/dialect.ts';
import { among, contains, equalIfGiven, lookUp, readPage, total } from '#server/db/queries.ts';

type Filters = z.output<typeof api.orders.list.input>;
type Reply = z.input<typeof api.orders.list.reply>;

/** These two filters apply to orders and to their counters alike. */
function inScope({ company_ids, warehouse_id }: Filters): Expression<SqlBool> {
  return sql<SqlBool>`${among('organisation_id', company_ids)} and ${equalIfGiven('warehouse_id', warehouse_id)}`;
}

function matching(database: Database, search: string): Expression<SqlBool> {
  const id = orderIdFrom(search);
  const phrase = fold(search);
  const inText = isIndexed(phrase)
    ? sql<SqlBool>`bookings.id in ${database.matching('bookings', { words: [phrase] })}`
    : contains('search_key', search);
  return id === undefined ? inText : sql<SqlBool>`(bookings.id = ${id} or ${inText})`;
}

async function countByStatus(
  database: Database,
  filters: Filters,
): Promise<Reply['filters']['statuses']> {
  const db = database.reader;
  const counting =
    filters.search === ''
      ? db
          .selectFrom('booking_counts')
          .select(['status', total('total').as('count')])
          .where(inScope(filters))
          .groupBy('status')
      : db
          .selectFrom('bookings')
          .select(['status', sql<number>`count(*)`.as('count')])
          .where(inScope(filters))
          .where(matching(database, filters.search))
          .groupBy('status');
  const counts = new Map((await counting.execute()).map(({ status, count }) => [status, count]));
  return OUTBOUND_STATUSES.map((value) => ({ value, count: counts.get(value) ?? 0 }));
}

export async function listOrders(database: Database, filters: Filters): Promise<Reply> {
  const db = database.reader;
  const { statuses = [], search } = filters;
  const counts = await countByStatus(database, filters);
  const wanted = counts.filter(({ value }) => statuses.length === 0 || statuses.includes(value));
  const query = db
    .selectFrom('bookings')
    .select([
      'id',
      'reference',
      'status',
      'organisation_id',
      'contact_name',
      'suburb',
      'state',
      'country_iso2',
      'tracking_id',
      'created_at',
    ])
    .select(lookUp('organisations', 'name', 'organisation_id').as('organisation_name'))
    .where(inScope(filters))
    .where(matching(database, search))
    .$if(statuses.length > 0, (all) => all.where('status', 'in', statuses))
    .orderBy('id', filters.oldest_first ? 'asc' : 'desc');
  const { rows, pagination } = await readPage(
    query,
    filters,
    sumOf(wanted, ({ count }) => count),
  );
  const stopped = await db
    .selectFrom('organisations')
    .select('id')
    .where('on_stop', '=', true)
    .execute();
  const bookings = rows.map((row) => ({
    ...row,
    on_stop: stopped.some(({ id }) => id === row.organisation_id),
  }));
  return { bookings, pagination, filters: { statuses: counts } };
}
