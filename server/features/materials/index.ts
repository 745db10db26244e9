import type { api } from '#shared/api/index.ts';
import { fold } from '#shared/rules/text.ts';
import { records } from '#server/core/records.ts';
import { found, invalidField } from '#server/core/refusal.ts';
import { contains, listOf } from '#server/db/queries.ts';
import type { Db, Query, Stored } from '#server/db/tables/index.ts';
import { action, command, type Handlers } from '#server/http/handler.ts';
import { warehouses } from '../warehouses/index.ts';

export const materials = records('parcel_materials', {
  noun: 'carton or satchel',
  derive: ({ title, sku }) => ({ title_key: fold(title), sku_key: fold(sku) }),
  unique: { sku_key: 'sku' },
  scope: 'warehouse_id',
  async check(trx, { warehouse_id, weight, max_weight }) {
    await warehouses.find(trx, { id: warehouse_id });
    if (max_weight !== null && max_weight <= weight) {
      throw invalidField('max_weight', 'The weight limit must be more than the empty weight');
    }
  },
});

type Shown = Stored<'parcel_materials'> & { warehouse_name: string };

function withWarehouses(db: Db, id?: number): Query<'parcel_materials' | 'warehouses', Shown> {
  return materials
    .live(db, { id })
    .innerJoin('warehouses', 'warehouses.id', 'warehouse_id')
    .select('warehouses.name as warehouse_name')
    .where('warehouses.archived', '=', false);
}

async function show(db: Db, id: number): Promise<{ parcel_material: Shown }> {
  return {
    parcel_material: found(await withWarehouses(db, id).executeTakeFirst(), 'carton or satchel'),
  };
}

export const materialHandlers: Handlers<typeof api.materials> = {
  list: (input, { db }) =>
    listOf(
      'parcel_materials',
      withWarehouses(db)
        .where(contains('title_key', input.title))
        .orderBy('title_key')
        .orderBy('parcel_materials.id'),
      input,
    ),
  show: ({ id }, { db }) => show(db, id),
  create: command(async (values, run) => show(run.trx, (await materials.create(run, values)).id)),
  update: command(async ({ id, ...changes }, run) => {
    await materials.update(run, { id }, changes);
    return show(run.trx, id);
  }),
  remove: action((locator, run) => materials.archive(run, locator)),
};
