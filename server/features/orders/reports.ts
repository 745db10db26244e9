import { sql } from 'kysely';
import type { api } from '#shared/api/index.ts';
import { OPEN_STATUSES } from '#shared/rules/order-status.ts';
import { among, listOf, total } from '#server/db/queries.ts';
import type { Handlers } from '#server/http/handler.ts';
import { namedOrders } from './read.ts';

export const reportHandlers: Pick<Handlers<typeof api.orders>, 'ofItem' | 'quantities'> = {
  ofItem({ id, ...paging }, { db }) {
    const ordered = db
      .selectFrom('booking_lines')
      .select(['booking_id', total('quantity').as('quantity')])
      .where('item_id', '=', id)
      .groupBy('booking_id');
    const query = namedOrders(db)
      .innerJoin(ordered.as('ordered'), 'booking_id', 'bookings.id')
      .select('quantity')
      .orderBy('bookings.id', 'desc');
    return listOf('bookings', query, paging);
  },

  quantities({ id, from, to, ...paging }, { db }) {
    const open = sql<number>`sum(case when ${among('status', OPEN_STATUSES)} then quantity else 0 end)`;
    const sums = db
      .selectFrom('bookings')
      .innerJoin('booking_lines', 'booking_id', 'bookings.id')
      .select(({ fn }) => [
        'item_id',
        fn.count<number>('booking_id').distinct().as('orders'),
        total('quantity').as('ordered'),
        open.as('open'),
      ])
      .where('organisation_id', '=', id)
      .where('order_type', '=', 'outbound')
      .where('status', 'not in', ['draft', 'cancelled'])
      .$if(from !== null, (all) => all.where('ordered_on', '>=', from))
      .$if(to !== null, (all) => all.where('ordered_on', '<=', to))
      .groupBy('item_id');
    const query = db
      .selectFrom(sums.as('sums'))
      .innerJoin('items', 'items.id', 'item_id')
      .select([
        'items.id',
        'sku',
        'name',
        'orders',
        'ordered',
        'open',
        sql<number>`ordered - open`.as('dispatched'),
      ])
      .orderBy('ordered', 'desc')
      .orderBy('sku_key');
    return listOf('ordered_quantities', query, paging);
  },
};
