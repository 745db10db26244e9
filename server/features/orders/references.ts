import { orderIdFrom, type OrderType } from '#shared/rules/order-status.ts';
import { fold } from '#shared/rules/text.ts';
import type { Db } from '#server/db/tables/index.ts';
import { namedOrders, type Order } from './read.ts';

/** The live order with this reference if there is one, or else the last that was cancelled. */
export async function findByReference(
  db: Db,
  organisationId: number,
  type: OrderType,
  reference: string,
): Promise<Order | undefined> {
  // Filtered here: given the organisation, SQLite would rather walk all of its orders.
  const all = await namedOrders(db)
    .where('reference_key', '=', fold(reference))
    .orderBy('bookings.id', 'desc')
    .execute();
  const own = all.filter(
    (order) => order.organisation_id === organisationId && order.order_type === type,
  );
  return own.find(({ status }) => status !== 'cancelled') ?? own[0];
}

/** "1042-R1", or the next such reference that no order has had. */
export async function linkedReference(db: Db, parent: Order, type: OrderType): Promise<string> {
  const mark = type === 'inbound' ? 'RET' : 'R';
  for (let count = 1; ; count += 1) {
    const reference = `${parent.reference}-${mark}${count}`;
    if (!(await findByReference(db, parent.organisation_id, type, reference))) return reference;
  }
}

/** Newest first. Shop references start with "#", which people and barcodes often leave out. */
export async function ordersNamedBy(db: Db, code: string, type?: OrderType): Promise<Order[]> {
  const id = orderIdFrom(code);
  const byNumber =
    id === undefined ? [] : await namedOrders(db).where('bookings.id', '=', id).execute();
  // Our own number is never ambiguous, whatever a client uses as a reference.
  const named =
    byNumber.length > 0
      ? byNumber
      : await namedOrders(db)
          .where('reference_key', 'in', [fold(code), `#${fold(code)}`])
          .orderBy('bookings.id', 'desc')
          .execute();
  return named.filter(({ order_type }) => order_type === (type ?? order_type));
}
