import type { api } from '#shared/api/index.ts';
import { fold } from '#shared/rules/text.ts';
import { readHistory } from '#server/core/history.ts';
import { records } from '#server/core/records.ts';
import { contains, listOf } from '#server/db/queries.ts';
import type { Db, Query, Stored } from '#server/db/tables/index.ts';
import { command, type Handlers } from '#server/http/handler.ts';

/**
 * An organisation's row is the lock for all that it owns. Every command that changes its products,
 * stock, orders, charges or invoices takes `organisations.lock` first and reads afterwards. No such
 * command spans two clients, so they never deadlock, and clients never wait for each other.
 */
export const organisations = records('organisations', {
  noun: 'organisation',
  derive: ({ name }) => ({ name_key: fold(name) }),
  unique: { name_key: 'name' },
});

function named(db: Db, name: string): Query<'organisations', Stored<'organisations'>> {
  return organisations.live(db).where(contains('name_key', name)).orderBy('name_key');
}

export const organisationHandlers: Handlers<typeof api.organisations> = {
  list: (input, { db }) => listOf('organisations', named(db, input.name), input),
  names: ({ name, ids = [], ...paging }, { db }) =>
    listOf(
      'organisations',
      named(db, name).$if(ids.length > 0, (all) => all.where('id', 'in', ids)),
      paging,
    ),
  show: async (locator, { db }) => ({ organisation: await organisations.find(db, locator) }),
  history: (input, { db }) => readHistory(db, 'organisations', input),
  create: command(async (values, run) => ({
    organisation: await organisations.create(run, values),
  })),
  update: command(async ({ id, ...changes }, run) => ({
    organisation: await organisations.update(run, { id }, changes),
  })),
};
