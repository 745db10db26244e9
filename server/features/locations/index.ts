import type { api } from '#shared/api/index.ts';
import { fold } from '#shared/rules/text.ts';
import { records } from '#server/core/records.ts';
import { invalidField, requireUnused } from '#server/core/refusal.ts';
import { contains, countOf, listOf } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { action, command, type Handlers } from '#server/http/handler.ts';
import { warehouses } from '../warehouses/index.ts';

function stockedBalances(trx: Db, locationId: number): Promise<number> {
  return countOf(
    trx.selectFrom('stock_balances').where('location_id', '=', locationId).where('on_hand', '>', 0),
  );
}

export const locations = records('locations', {
  noun: 'location',
  derive: ({ name, barcode }) => ({ name_key: fold(name), barcode_key: fold(barcode || name) }),
  unique: { name_key: 'name', barcode_key: 'barcode' },
  scope: 'warehouse_id',
  async check(trx, row, before) {
    if (!before) await warehouses.lock(trx, { id: row.warehouse_id });
    else if (row.kind !== before.kind && (await stockedBalances(trx, row.id)) > 0) {
      throw invalidField('kind', 'Empty the location first: its kind decides what can be sold');
    }
  },
});

export const locationHandlers: Handlers<typeof api.locations> = {
  list: ({ warehouse_id, name, ...paging }, { db }) =>
    listOf(
      'locations',
      locations.live(db, { warehouse_id }).where(contains('name_key', name)).orderBy('name_key'),
      paging,
    ),
  show: async (locator, { db }) => ({ location: await locations.find(db, locator) }),
  create: command(async (values, run) => ({ location: await locations.create(run, values) })),
  update: command(async ({ id, warehouse_id, ...changes }, run) => ({
    location: await locations.update(run, { id, warehouse_id }, changes),
  })),
  remove: action(async (locator, run) => {
    const { id, name } = await locations.lock(run.trx, locator);
    requireUnused(name, { 'SKUs in stock': await stockedBalances(run.trx, id) });
    await run.trx.deleteFrom('primary_locations').where('location_id', '=', id).execute();
    await locations.archive(run, locator);
  }),
};
