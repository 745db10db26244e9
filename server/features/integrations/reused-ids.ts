import type { ShopOrder } from '#shared/rules/shop-orders.ts';
import { announce } from '#server/core/news.ts';
import type { Db } from '#server/db/tables/index.ts';
import { rowsOf, saveRow, type ShopRow } from './rows.ts';

/** Starts the external id of a row whose id the shop has given to another order. */
const FORMER = 'former:';

export function isFormerId(id: string): boolean {
  return id.startsWith(FORMER);
}

/** A shop that is rebuilt counts from the start again. A date that was only edited keeps its mark. */
export function isAnotherOrder(known: ShopOrder, read: ShopOrder): boolean {
  if (read.fault || read.updated_at < known.updated_at) return false;
  return read.placed_at !== known.placed_at && !(read.mark && read.mark === known.mark);
}

export function asMissing({ fault: _fault, ...order }: ShopOrder): ShopOrder {
  return { ...order, standing: 'missing', lines: [] };
}

/** Frees a row's id for another order. It is kept, as missing from the shop, if it has an order here. */
export async function retire(trx: Db, row: ShopRow): Promise<ShopRow | undefined> {
  if (row.booking_id === null) {
    await trx.deleteFrom('shop_orders').where('id', '=', row.id).execute();
    announce(trx, ['integrations']);
    return undefined;
  }
  const external_id = FORMER + row.external_id;
  const earlier = await rowsOf(trx, row.integration_id)
    .where('external_id', '=', external_id)
    .executeTakeFirst();
  if (earlier) await saveRow(trx, earlier, { external_id: `${external_id}:${earlier.id}` });
  return saveRow(trx, row, { external_id, latest: asMissing(row.latest), is_outstanding: false });
}

/** An order that has a former one's id has its number too, so the day is added to its reference. */
export async function withOwnReferences(
  db: Db,
  integrationId: number,
  orders: readonly ShopOrder[],
): Promise<ShopOrder[]> {
  const former = await rowsOf(db, integrationId)
    .where(
      'external_id',
      'in',
      orders.map(({ id }) => FORMER + id),
    )
    .execute();
  const reused = new Set(former.map(({ latest }) => latest.id));
  return orders.map((order) => {
    if (!reused.has(order.id) || order.standing === 'missing') return order;
    const day = order.placed_at.slice(0, 10).replaceAll('-', '');
    return { ...order, reference: `${order.reference}-${day}` };
  });
}
