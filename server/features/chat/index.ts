import type { api } from '#shared/api/index.ts';
import type { Command } from '#server/core/command.ts';
import { authorOf, recordHistory } from '#server/core/history.ts';
import { conflict } from '#server/core/refusal.ts';
import { action, type Handlers } from '#server/http/handler.ts';
import { readOrder } from '../orders/index.ts';

export async function postMessage(
  { trx, userId, clientUserId, now }: Command,
  { id, message }: { id: number; message: string },
  is_internal: boolean,
): Promise<void> {
  await readOrder(trx, id);
  await trx
    .insertInto('messages')
    .values({
      booking_id: id,
      admin_user_id: userId,
      user_id: clientUserId,
      is_internal,
      body: message,
      created_at: now.toISOString(),
    })
    .execute();
}

export const chatHandlers: Handlers<typeof api.chat> = {
  async show({ id }, { db }) {
    await readOrder(db, id);
    const messages = await db
      .selectFrom('messages')
      .selectAll()
      .select(authorOf('messages').$castTo<string>().as('user_name'))
      .where('booking_id', '=', id)
      .orderBy('id')
      .execute();
    return {
      chats: messages.filter(({ is_internal }) => !is_internal),
      internal_comments: messages.filter(({ is_internal }) => is_internal),
    };
  },
  say: action((input, run) => postMessage(run, input, false)),
  comment: action((input, run) => postMessage(run, input, true)),
  archive: action(async ({ id }, run) => {
    const { numUpdatedRows } = await run.trx
      .updateTable('messages')
      .set({ archived: true })
      .where('booking_id', '=', id)
      .where('is_internal', '=', false)
      .where('archived', '=', false)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw conflict('no_chat', 'This order has no chat to archive.');
    await recordHistory(run, 'bookings', { id, action: 'chat archived' });
  }),
};
