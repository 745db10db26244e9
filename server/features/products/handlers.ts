import type { api } from '#shared/api/index.ts';
import type { Item } from '#shared/api/products.ts';
import { barcodeKey } from '#shared/rules/barcodes.ts';
import { readHistory } from '#server/core/history.ts';
import { found } from '#server/core/refusal.ts';
import { contains, readPage } from '#server/db/queries.ts';
import type { Db, Query, Stored } from '#server/db/tables/index.ts';
import { command, type Handlers } from '#server/http/handler.ts';
import { organisations } from '../organisations/index.ts';
import { withStockFigures } from './figures.ts';
import { productImport } from './import.ts';
import { items, lockItem } from './table.ts';

function withOwners(
  db: Db,
  id?: number,
): Query<'items', Stored<'items'> & { organisation_name: string }> {
  return items
    .live(db, { id })
    .select((eb) =>
      eb
        .selectFrom('organisations')
        .select('name')
        .whereRef('organisations.id', '=', 'organisation_id')
        .$asScalar()
        .$notNull()
        .as('organisation_name'),
    );
}

async function show(db: Db, id: number, now: Date): Promise<{ item: Item }> {
  const [item] = await withStockFigures(db, await withOwners(db, id).execute(), now);
  return { item: found(item, 'SKU') };
}

export const productHandlers: Handlers<typeof api.products> = {
  async list({ company_ids = [], search, ...paging }, { db, now }) {
    const query = withOwners(db)
      .$if(company_ids.length > 0, (all) => all.where('organisation_id', 'in', company_ids))
      .$if(search !== '', (all) =>
        all.where((eb) =>
          eb.or([
            contains('sku_key', search),
            contains('items.name_key', search),
            eb('barcode_key', '=', barcodeKey(search)),
          ]),
        ),
      )
      .orderBy('sku_key')
      .orderBy('id');
    const { rows, pagination } = await readPage(query, paging);
    return { items: await withStockFigures(db, rows, now), pagination };
  },

  show: ({ id }, { db, now }) => show(db, id, now),

  history: (input, { db }) => readHistory(db, 'items', input),

  create: command(async (values, run) => {
    await organisations.lock(run.trx, { id: values.organisation_id });
    const { id } = await items.create(run, values);
    return show(run.trx, id, run.now);
  }),

  update: command(async ({ id, ...changes }, run) => {
    await lockItem(run.trx, id);
    await items.update(run, { id }, changes);
    return show(run.trx, id, run.now);
  }),

  template: async () => productImport.template(),

  async upload(input, context) {
    const { id } = await organisations.find(context.db, { id: input.id });
    return productImport.upload(input, { organisation_id: id }, context);
  },
};
