import { setImmediate } from 'node:timers/promises';
import type { BulkReply } from '#shared/api/desk.ts';
import { SERVER_FAULT } from '#shared/contract/failure.ts';
import { REQUEST_TIMEOUT_MS } from '#shared/contract/protocol.ts';
import type { LiveRates } from '#shared/rules/freight-prices.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import type { Command } from '#server/core/command.ts';
import { logFault } from '#server/core/log.ts';
import { conflict, Refusal } from '#server/core/refusal.ts';
import type { Context } from '#server/http/handler.ts';
import { lockOrder, readOrder, type Order } from '../orders/index.ts';
import { withCarriers } from '../shipments/index.ts';
/**
 * Each order has a transaction of its own, so that one refusal undoes nothing else and no scan waits
 * for the whole list. Only the report is kept under the request's idempotency key.
 */
export async function eachOrder(
  ids: readonly number[],
  context: Context,
  work: (run: Command, order: Order, liveRates: LiveRates | undefined) => Promise<unknown>,
): Promise<BulkReply> {
  const { server, user, now, commit } = context;
  // Carriers can be slow, and the report has to arrive before the app stops waiting for it.
  const deadline = performance.now() + REQUEST_TIMEOUT_MS / 2;
  const report: BulkReply = { success_bookings: [], failed_bookings: [] };
  for (const id of new Set(ids)) {
    let reference = orderNumber(id);
    try {
      if (performance.now() > deadline) {
        ({ reference } = await readOrder(context.db, id));
        throw conflict('out_of_time', 'There was no time left for this one. Choose it again.');
      }
      await withCarriers(context, id, (liveRates) =>
        server.database.write(async (trx) => {
          ({ reference } = await readOrder(trx, id));
          await work({ trx, userId: user.id, now }, (await lockOrder(trx, id)).order, liveRates);
        }),
      );
      report.success_bookings.push({ id, reference });
    } catch (error) {
      if (!(error instanceof Refusal))
        logFault('An order failed in a bulk change', error, { order_id: id });
      report.failed_bookings.push({
        id,
        reference,
        error_message: error instanceof Refusal ? error.message : SERVER_FAULT,
      });
    }
    await setImmediate();
  }
  return commit(async () => report);
}
