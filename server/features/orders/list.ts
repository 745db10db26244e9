import { sql, type Expression, type SqlBool } from 'kysely';
import type { z } from 'zod';
import { api } from '#shared/api/index.ts';
import { LIST_ACTIONS } from '#shared/api/orders.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { australianState } from '#shared/rules/address-review.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { ORDER_STATUSES, ORDER_TYPES, orderIdFrom } from '#shared/rules/order-status.ts';
import type { Role } from '#shared/rules/roles.ts';
import { fold } from '#shared/rules/text.ts';
import { isIndexed, type Database } from '#server/db/dialects/dialect.ts';
import {
  allOf,
  among,
  contains,
  equalIfGiven,
  lookUp,
  paginationOf,
  readPage,
  total,
} from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { IS_HELD } from './held.ts';
import { isDispatchedOn, isLate, readSites } from './timing.ts';

type Filters = z.output<typeof api.orders.list.input>;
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

/** These filters apply to orders and to their counters alike. */
function inScope({
  company_ids,
  exclude_company_ids = [],
  warehouse_id,
  booking_type,
}: Filters): Condition {
  return allOf([
    among('organisation_id', company_ids),
    ...(exclude_company_ids.length > 0
      ? [sql<SqlBool>`not ${among('organisation_id', exclude_company_ids)}`]
      : []),
    equalIfGiven('warehouse_id', warehouse_id),
    equalIfGiven('order_type', booking_type),
  ]);
}

/** `column` is the search key or a part of it, so the search index can narrow it down first. */
function holding(database: Database, column: string, text: string): Condition {
  const phrase = fold(text);
  if (!isIndexed(phrase)) return contains(column, text);
  const indexed = sql<SqlBool>`bookings.id in ${database.matching('bookings', { words: [phrase] })}`;
  return column === 'search_key' ? indexed : allOf([indexed, contains(column, text)]);
}

export function searched(database: Database, search: string): Condition {
  const id = orderIdFrom(search);
  const inText = holding(database, 'search_key', search);
  return id === undefined ? inText : sql<SqlBool>`(bookings.id = ${id} or ${inText})`;
}

/** The filters that no counter knows about. */
function narrowing(database: Database, filters: Filters): Condition[] {
  const {
    search,
    contact_name,
    tracking_id,
    country,
    state,
    item_id,
    trolley_id,
    batched,
    on_hold,
  } = filters;
  const { shipping_carriers = [] } = filters;
  const conditions = [
    search && searched(database, search),
    contact_name && holding(database, 'contact_key', contact_name),
    tracking_id && holding(database, 'tracking_key', tracking_id),
    country && equalIfGiven('country_iso2', country),
    state && sql<SqlBool>`upper(state) in (upper(${state}), ${australianState(state) ?? state})`,
    shipping_carriers.length > 0 && among('carrier_name', shipping_carriers),
    item_id &&
      sql<SqlBool>`bookings.id in (select booking_id from booking_lines where item_id = ${item_id})`,
    trolley_id &&
      sql<SqlBool>`batch_id in (select id from batches where trolley_id = ${trolley_id})`,
    batched !== null &&
      (batched ? sql<SqlBool>`batch_id is not null` : sql<SqlBool>`batch_id is null`),
    on_hold !== null && (on_hold ? IS_HELD : sql<SqlBool>`not (${IS_HELD})`),
  ];
  return conditions.filter((condition): condition is Condition => Boolean(condition));
}

async function timing(db: Db, filters: Filters, now: Date): Promise<Condition[]> {
  const { late, dispatched_today, dispatched_on, warehouse_id } = filters;
  if (!late && !dispatched_today && !dispatched_on) return [];
  const sites = await readSites(db, warehouse_id, now);
  return [
    ...(late ? [isLate(sites)] : []),
    ...(dispatched_today ? [isDispatchedOn(sites)] : []),
    ...(dispatched_on ? [isDispatchedOn(sites, dispatched_on)] : []),
  ];
}

/** The index is used only if statuses are named. Without it, finding a rare order means reading every one. */
function isAnsweredByStatusIndex(filters: Filters): boolean {
  const { booking_type, country, state, shipping_carriers = [], batched, on_hold } = filters;
  return [booking_type, country, state, shipping_carriers[0], batched, on_hold].some(Boolean);
}

function following({ after_id, oldest_first }: Filters): Condition {
  if (after_id === null) return sql.lit(true);
  return oldest_first ? sql<SqlBool>`id > ${after_id}` : sql<SqlBool>`id < ${after_id}`;
}

async function countByStatus(
  db: Db,
  scope: Condition,
  narrower: readonly Condition[],
): Promise<Reply['filters']['statuses']> {
  const counting =
    narrower.length === 0
      ? db
          .selectFrom('booking_counts')
          .select(['status', total('total').as('count')])
          .where(scope)
          .groupBy('status')
      : db
          .selectFrom('bookings')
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
  const counts = await countByStatus(db, scope, narrower);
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
    .where(allOf([scope, ...narrower, inStatus, following(filters)]))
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
