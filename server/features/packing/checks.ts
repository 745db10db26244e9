import { isExpired } from '#shared/rules/allocation.ts';
import type { Day } from '#shared/rules/calendar.ts';
import { orderWorkflow } from '#shared/rules/order-status.ts';
import { serialsRefusal, type PackLine, type Serial } from '#shared/rules/packing.ts';
import { fold } from '#shared/rules/text.ts';
import { conflict, invalidField, requireStatus } from '#server/core/refusal.ts';
import { inChunks, insertAll, lookUp } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import type { PlacedAllocation } from '../ledger/index.ts';
import type { Order } from '../orders/index.ts';

export function requirePackable({ reference, status, on_stop, organisation_name }: Order): void {
  requireStatus({ ...orderWorkflow, subject: `Order ${reference}` }, 'pack', status);
  if (on_stop)
    throw conflict(
      'on_stop',
      `Order ${reference} is on hold, because ${organisation_name} is on stop.`,
    );
}

export function refuseExpiredLots(allocations: readonly PlacedAllocation[], today: Day): void {
  const expired = allocations.find(({ expires_on }) => isExpired(expires_on, today));
  if (!expired) return;
  throw conflict(
    'lot_expired',
    `Lot ${expired.lot_code} in ${expired.location_name} has expired. Move it to quarantine, and the order is allocated again.`,
  );
}

/** Records which units left in this order. No serial number of a SKU can leave twice. */
export async function claimSerials(
  trx: Db,
  booking_id: number,
  lines: readonly PackLine[],
  serials: readonly Serial[],
): Promise<void> {
  const mismatch = serialsRefusal(serials, lines);
  if (mismatch) throw conflict('serials_do_not_match', mismatch);
  const rows = serials.map((each) => ({ ...each, booking_id, serial_key: fold(each.serial) }));
  for (const [item_id, group] of Map.groupBy(rows, (row) => row.item_id)) {
    const [used] = await inChunks(
      group.map((row) => row.serial_key),
      (keys) =>
        trx
          .selectFrom('serials')
          .select([
            'serial',
            'serial_key',
            lookUp('bookings', 'reference', 'booking_id').as('reference'),
          ])
          .where('item_id', '=', item_id)
          .where('serial_key', 'in', keys)
          .execute(),
    );
    if (!used) continue;
    const index = rows.findIndex(
      (row) => row.item_id === item_id && row.serial_key === used.serial_key,
    );
    throw invalidField(
      `serials.${index}`,
      `Serial number ${used.serial} already left in order ${used.reference}`,
    );
  }
  await insertAll(trx, 'serials', rows);
}
