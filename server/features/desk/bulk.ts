import { setImmediate } from 'node:timers/promises';
import type { BulkReply } from '#shared/api/desk.ts';
import { SERVER_FAULT } from '#shared/contract/failure.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import type { Command } from '#server/core/command.ts';
import { Refusal } from '#server/core/refusal.ts';
import type { Context } from '#server/http/handler.ts';
import { lockOrder, readOrder, type Order } from '../orders/index.ts';
/**
 * Each order has a transaction of its own, so that one refusal undoes nothing else and no scan waits
 * for the whole list. Only the report is kept under the request's idempotency key.
 */
export async function eachOrder(
  ids: readonly number[],
  { server, user, now, commit }: Context,
  work: (run: Command, order: Order) => Promise<unknown>,
): Promise<BulkReply> {
  const report: BulkReply = { success_bookings: [], failed_bookings: [] };
  for (const id of new Set(ids)) {
    let reference = orderNumber(id);
    try {
      await server.database.write(async (trx) => {
        ({ reference } = await readOrder(trx, id));
        await work({ trx, userId: user.id, now }, (await lockOrder(trx, id)).order);
      });
      report.success_bookings.push({ id, reference });
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(`Order ${id} failed in bulk:`, error);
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
