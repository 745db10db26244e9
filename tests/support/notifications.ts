import { api } from '#shared/api/index.ts';
import { lookForTrouble } from '#server/features/index.ts';
import type { Caller } from './caller.ts';

/** What is unread, newest first. It is then marked as read. */
export async function takeUnread(as: Caller) {
  const { notifications } = await as(api.notifications.list, { is_read: false });
  await as(api.notifications.readAll, {});
  return notifications;
}

export const takeTitles = async (as: Caller) => (await takeUnread(as)).map(({ title }) => title);

/** What the server does each minute. */
export const look = (server) => lookForTrouble(server.database(), server.clock.now);
