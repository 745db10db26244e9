import type { OrderService } from '#shared/api/order-fields.ts';
import type { OrderType } from '#shared/rules/order-status.ts';
import { invalidField } from '#server/core/refusal.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import type { Order } from './read.ts';

type Rate = Stored<'preppings'>;

export function serviceTableOf(type: OrderType): 'preppings' | 'inbound_charges' {
  return type === 'inbound' ? 'inbound_charges' : 'preppings';
}

/** Those with these ids, archived or not, in any warehouse. */
function serviceRates(db: Db, type: OrderType, ids: Iterable<number>): Promise<Rate[]> {
  return inChunks(new Set(ids), (chunk) =>
    db.selectFrom(serviceTableOf(type)).selectAll().where('id', 'in', chunk).execute(),
  );
}

export async function namedServices(
  db: Db,
  { order_type, services }: Pick<Order, 'order_type' | 'services'>,
): Promise<(OrderService & { name: string })[]> {
  const rates = await serviceRates(
    db,
    order_type,
    services.map(({ id }) => id),
  );
  return services.map((service, index) => {
    const name = rates.find(({ id }) => id === service.id)?.title;
    if (name === undefined) throw invalidField(`services.${index}.id`, 'There is no such service');
    return { ...service, name };
  });
}
