import type { api } from '#shared/api/index.ts';
import { fold, fullName } from '#shared/rules/text.ts';
import { readHistory } from '#server/core/history.ts';
import { records } from '#server/core/records.ts';
import { invalidField } from '#server/core/refusal.ts';
import { contains, equalIfGiven, listOf, lookUp } from '#server/db/queries.ts';
import type { Db, Query, Stored } from '#server/db/tables/index.ts';
import { plainHandlers } from '#server/http/catalogue.ts';
import type { Handlers } from '#server/http/handler.ts';
import { organisations } from '../organisations/index.ts';

export const users = records('users', {
  noun: 'user',
  derive: (row) => ({ full_name: fullName(row), name_key: fold(`${fullName(row)} ${row.email}`) }),
  unique: { email: 'email' },
  scope: ['organisation_id'],
  async check(trx, { id, organisation_id, role }) {
    await organisations.lock(trx, { id: organisation_id });
    if (role !== 'owner') return;
    const owner = await trx
      .selectFrom('users')
      .select('full_name')
      .where((eb) => eb.and({ organisation_id, role, archived: false }))
      .where('id', '!=', id)
      .executeTakeFirst();
    if (owner)
      throw invalidField('role', `${owner.full_name} is the owner. Change their role first`);
  },
});

function named(
  db: Db,
  id?: number,
): Query<'users', Stored<'users'> & { organisation_name: string }> {
  return users
    .live(db, { id })
    .select(lookUp('organisations', 'name', 'organisation_id').as('organisation_name'));
}

export const userHandlers: Handlers<typeof api.users> = {
  ...plainHandlers(users, async ({ id }, db) => ({
    user: await named(db, id).executeTakeFirstOrThrow(),
  })),
  list: ({ organisation_id, active, role, name, ...paging }, { db }) =>
    listOf(
      'users',
      named(db)
        .where(equalIfGiven('organisation_id', organisation_id))
        .where(equalIfGiven('active', active))
        .where(equalIfGiven('role', role))
        .where(contains('name_key', name))
        .orderBy('name_key')
        .orderBy('id'),
      paging,
    ),
  history: (input, { db }) => readHistory(db, 'users', input),
};
