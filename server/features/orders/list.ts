import { sql, type Expression, type SqlBool } from 'kysely';
import type { z } from 'zod';
import { api } from '#shared/api/index.ts';
import { LIST_ACTIONS } from '#shared/api/orders.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { ORDER_STATUSES, ORDER_TYPES } from '#shared/rules/order-status.ts';
import type { Role } from '#shared/rules/roles.ts';
import type { Database } from '#server/db/dialects/dialect.ts';
import { allOf, among, lookUp, paginationOf, readPage, total } from '#server/db/queries.ts';
import type { Db, Tables } from '#server/db/tables/index.ts';
import { indexedPhrase, inScope, narrowing, timing, type Filters } from './filters.ts';

type Reply = z.input<typeof api.orders.list.reply>;
type Condition = Expression<SqlBool>;

const LIST_ENDPOINTS: Record<Reply['actions'][number], Endpoint> = {
  create_order: api.desk.draft,
  bulk_update: api.desk.bulkUpdate,
  bulk_label: api.desk.bulkLabel,
  bulk_process: api.desk.bulkProcess,
  change_warehouse: api.desk.bulkChangeWarehouse,
  download_au_csvs: api.shipments.auPostCsv,
};

/** The index is used only if statuses are named. Without it, finding a rare order means reading every one. */
function isAnsweredByStatusIndex(filters: Filters): boolean {
  const { booking_type, country, state, shipping_carriers = [], batched, on_hold } = filters;
  return [booking_type, country, state, shipping_carriers[0], batched, on_hold].some(Boolean);
}

function following({ after_id, oldest_first }: Filters): Condition {
  if (after_id === null) return sql.lit(true);
  return oldest_first ? sql<SqlBool>`id > ${after_id}` : sql<SqlBool>`id < ${after_id}`;
}

/** Past this many matches, a search stops at the end of its page. With fewer, PostgreSQL might read every order to fill it. */
const MANY_MATCHES = 1000;

function inSearch(
  database: Database,
  phrase: string,
  filters: Filters,
  matching: number,
  where: Condition,
): Condition {
  const stopsEarly = matching > MANY_MATCHES && !filters.oldest_first;
  const first = stopsEarly
    ? { where, limit: filters.page * filters.per_page, isNewest: true }
    : undefined;
  return sql<SqlBool>`bookings.id in ${database.matching('bookings', { words: [phrase], first })} and ${where}`;
}

async function countByStatus(
  database: Database,
  scope: Condition,
  narrower: readonly Condition[],
  phrase: string | undefined,
): Promise<Reply['filters']['statuses']> {
  const db = database.reader;
  const orders = phrase
    ? database.ordersMatching([phrase])
    : sql.table('bookings').$castTo<Tables['bookings']>();
  const counting =
    narrower.length === 0 && !phrase
      ? db
          .selectFrom('booking_counts')
          .select(['status', total('total').as('count')])
          .where(scope)
          .groupBy('status')
      : db
          .selectFrom(orders.as('bookings'))
          .select(['status', sql<number>`count(*)`.as('count')])
          .where(allOf([scope, ...narrower]))
          .groupBy('status');
  const counts = new Map((await counting.execute()).map(({ status, count }) => [status, count]));
  return ORDER_STATUSES.map((value) => ({ value, count: counts.get(value) ?? 0 }));
}

export async function findOrders(
  database: Database,
  filters: Filters,
  now: Date,
): Promise<Omit<Reply, 'actions'>> {
  const db = database.reader;
  const { statuses = [] } = filters;
  const scope = inScope(filters);
  const narrower = [...narrowing(database, filters), ...(await timing(db, filters, now))];
  const phrase = indexedPhrase(filters);
  const counts = await countByStatus(database, scope, narrower, phrase);
  const wanted = counts.filter(
    ({ value, count }) => count > 0 && (statuses.length === 0 || statuses.includes(value)),
  );
  const matching = sumOf(wanted, ({ count }) => count);
  if (matching === 0)
    return { bookings: [], pagination: paginationOf(filters, 0), filters: { statuses: counts } };
  const inStatus = among(
    'status',
    isAnsweredByStatusIndex(filters) ? wanted.map(({ value }) => value) : statuses,
  );
  const where = allOf([scope, ...narrower, inStatus, following(filters)]);
  const query = db
    .selectFrom('bookings')
    .select([
      'id',
      'reference',
      'order_type',
      'is_collection',
      'parent_id',
      'status',
      'organisation_id',
      'hold_reason',
      'hold_note',
      'contact_name',
      'suburb',
      'state',
      'country_iso2',
      'carrier_name',
      'tracking_id',
      'created_at',
    ])
    .select(lookUp('organisations', 'name', 'organisation_id').as('organisation_name'))
    .select(lookUp('warehouses', 'name', 'warehouse_id').as('warehouse_name'))
    .where(phrase ? inSearch(database, phrase, filters, matching, where) : where)
    .orderBy('id', filters.oldest_first ? 'asc' : 'desc');
  const { rows, pagination } = await readPage(query, filters, matching);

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

export async function listOrders(
  database: Database,
  filters: Filters,
  role: Role,
  now: Date,
): Promise<Reply> {
  const actions = LIST_ACTIONS.filter((action) => LIST_ENDPOINTS[action].access.includes(role));
  return { ...(await findOrders(database, filters, now)), actions };
}

export async function filterChoices(db: Db): Promise<z.input<typeof api.orders.filters.reply>> {
  const carriers = await db
    .selectFrom('shippers')
    .select('name')
    .union(
      db
        .selectFrom('bookings')
        .select(sql<string>`carrier_name`.as('name'))
        .where('custom_carrier', 'is not', null),
    )
    .execute();
  const live = (table: 'warehouses' | 'trolleys'): Promise<{ id: number; name: string }[]> =>
    db
      .selectFrom(table)
      .select(['id', 'name'])
      .where('archived', '=', false)
      .orderBy('name_key')
      .execute();
  return {
    filters: {
      statuses: [...ORDER_STATUSES],
      booking_types: [...ORDER_TYPES],
      shipping_carriers: carriers
        .map(({ name }) => name)
        .filter(Boolean)
        .toSorted(),
      warehouses: await live('warehouses'),
      trolleys: await live('trolleys'),
    },
  };
}
