import type { api } from '#shared/api/index.ts';
import { OPEN_STATUSES } from '#shared/rules/order-status.ts';
import { found, requireUnused } from '#server/core/refusal.ts';
import { contains, countOf, countWhere, listOf, lookUp } from '#server/db/queries.ts';
import type { Db, Query, Stored } from '#server/db/tables/index.ts';
import { action, command, type Handlers } from '#server/http/handler.ts';
import { accounts } from '../auth/index.ts';
import { readCompany } from '../settings/index.ts';
import { partHandlers } from './parts.ts';
import { warehouses } from './table.ts';

type Shown = Stored<'warehouses'> & { manager_name: string | null };

function withManagers(db: Db, id?: number): Query<'warehouses', Shown> {
  return warehouses
    .live(db, { id })
    .select(lookUp<string | null>('admin_users', 'full_name', 'manager_id').as('manager_name'));
}

async function show(db: Db, id: number): Promise<{ warehouse: Shown }> {
  return { warehouse: found(await withManagers(db, id).executeTakeFirst(), 'warehouse') };
}

export const warehouseHandlers: Handlers<typeof api.warehouses> = {
  ...partHandlers,

  list: (input, { db }) =>
    listOf(
      'warehouses',
      withManagers(db).where(contains('name_key', input.name)).orderBy('name_key'),
      input,
    ),

  show: ({ id }, { db }) => show(db, id),

  options: async (_input, { db }) => ({
    admin_users: await accounts.live(db, { active: true }).orderBy('name_key').execute(),
    time_zone: (await readCompany(db)).time_zone,
  }),

  create: command(async (values, run) => {
    const time_zone = values.time_zone ?? (await readCompany(run.trx)).time_zone;
    const { id } = await warehouses.create(run, { ...values, time_zone });
    return show(run.trx, id);
  }),

  update: command(async ({ id, ...changes }, run) => {
    await warehouses.update(run, { id }, changes);
    return show(run.trx, id);
  }),

  remove: action(async ({ id }, run) => {
    const { trx } = run;
    const { name } = await warehouses.lock(trx, { id });
    requireUnused(name, {
      locations: await countOf(
        trx
          .selectFrom('locations')
          .where('warehouse_id', '=', id)
          .where('archived', '=', false)
          .where('kind', '!=', 'slot'),
      ),
      'balances of stock': await countOf(
        trx.selectFrom('stock_balances').where('warehouse_id', '=', id).where('on_hand', '>', 0),
      ),
      trolleys: await countWhere(trx, 'trolleys', { warehouse_id: id, archived: false }),
      'inventory items': await countWhere(trx, 'parcel_materials', {
        warehouse_id: id,
        archived: false,
      }),
      'open orders': await countOf(
        trx
          .selectFrom('bookings')
          .where('warehouse_id', '=', id)
          .where('status', 'in', OPEN_STATUSES),
      ),
    });
    await warehouses.archive(run, { id });
  }),
};
