import type { Command } from '#server/core/command.ts';
import type { Stored } from '#server/db/tables/index.ts';
import { notices, notifyByClient } from '../notifications/index.ts';

type Told = Pick<Stored<'bookings'>, 'id' | 'organisation_id' | 'status'>;

/** `changed` have just taken their status. `arrived` are those that a client or its shop has just given us. */
export async function tellOfOrders(
  run: Command,
  changed: readonly Told[],
  arrived: readonly Told[],
): Promise<void> {
  const placed = arrived.filter(({ status }) => status !== 'draft' && status !== 'cancelled');
  await notifyByClient(run, placed, notices.ordersArrived);
  await notifyByClient(
    run,
    changed.filter(({ status }) => status === 'backorder'),
    notices.backordered,
  );
}
