import { sql, type Expression, type SqlBool } from 'kysely';
import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { orderIdFrom, OUTBOUND_STATUSES } from '#shared/rules/order-status.ts';
import { contains, readPage, total } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';

type Filters = z.output<typeof api.orders.list.input>;
type Reply = z.input<typeof api.orders.list.reply>;

/** These two filters apply to orders and to their counters alike. */
function inScope({ company_ids = [], warehouse_id }: Filters): Expression<SqlBool> {
  const conditions = [
    ...(company_ids.length > 0 ? [sql`organisation_id in (${sql.join(company_ids)})`] : []),
    ...(warehouse_id === null ? [] : [sql`warehouse_id = ${warehouse_id}`]),
  ];
  return sql<SqlBool>`${sql.join([sql.lit(true), ...conditions], sql` and `)}`;
}

function matching(search: string): Expression<SqlBool> {
  const id = orderIdFrom(search);
  const inText = contains('search_key', search);
  return id === undefined ? inText : sql<SqlBool>`(bookings.id = ${id} or ${inText})`;
}

async function countByStatus(db: Db, filters: Filters): Promise<Reply['filters']['statuses']> {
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
          .where(matching(filters.search))
          .groupBy('status');
  const counts = new Map((await counting.execute()).map(({ status, count }) => [status, count]));
  return OUTBOUND_STATUSES.map((value) => ({ value, count: counts.get(value) ?? 0 }));
}

export async function listOrders(db: Db, filters: Filters): Promise<Reply> {
  const { statuses = [], search } = filters;
  const counts = await countByStatus(db, filters);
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
    .select((eb) =>
      eb
        .selectFrom('organisations')
        .select('name')
        .whereRef('organisations.id', '=', 'organisation_id')
        .$asScalar()
        .$notNull()
        .as('organisation_name'),
    )
    .where(inScope(filters))
    .where(matching(search))
    .$if(statuses.length > 0, (all) => all.where('status', 'in', statuses))
    .orderBy('id', filters.oldest_first ? 'asc' : 'desc');
  const { rows, pagination } = await readPage(
    query,
    filters,
    sumOf(wanted, ({ count }) => count),
  );
  return { bookings: rows, pagination, filters: { statuses: counts } };
}
