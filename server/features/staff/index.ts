import type { api } from '#shared/api/index.ts';
import { contains, listOf } from '#server/db/queries.ts';
import { action, type Handlers } from '#server/http/handler.ts';
import { accounts, endSessionsOf, hashPassword } from '../auth/index.ts';

export const staffHandlers: Handlers<typeof api.staff> = {
  list: (input, { db }) =>
    listOf(
      'admin_users',
      accounts.live(db).where(contains('name_key', input.name)).orderBy('name_key'),
      input,
    ),

  show: async (locator, { db }) => ({ admin_user: await accounts.find(db, locator) }),

  async create({ password, ...details }, { commit }) {
    const password_hash = await hashPassword(password);
    return commit(async (run) => {
      const { password_hash: _secret, ...admin_user } = await accounts.create(run, {
        ...details,
        password_hash,
      });
      return { admin_user };
    });
  },

  async update({ id, password, ...changes }, { commit, user }) {
    const password_hash = password === undefined ? undefined : await hashPassword(password);
    return commit(async (run) => {
      const { password_hash: _secret, ...admin_user } = await accounts.update(
        run,
        { id },
        { ...changes, password_hash },
      );
      if (!admin_user.active) await endSessionsOf(run.trx, id);
      else if (password_hash) await endSessionsOf(run.trx, id, user.session_id);
      return { admin_user };
    });
  },

  remove: action(async ({ id }, run) => {
    await accounts.update(run, { id }, { active: false });
    await endSessionsOf(run.trx, id);
  }),
};
