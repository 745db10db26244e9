import { barcodeKey } from '#shared/rules/barcodes.ts';
import { fold } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { differences, recordHistory } from '#server/core/history.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import type { Review } from '#server/imports/importer.ts';
import { importPipeline } from '#server/imports/pipeline.ts';
import { organisations } from '../organisations/index.ts';
import { shopifyLayout, templateLayout, type ProductEntry } from './layouts.ts';
import { itemKeys, items, itemsByKey } from './table.ts';

type Values = ProductEntry['values'];
type Plan = { id: number; changes: Partial<Values> } | { id?: never; values: Values };

interface Scope {
  organisation_id: number;
}

/** A blank cell keeps what is stored, so a shop's export never erases the warehouse's measuring. */
function changesTo(item: Stored<'items'>, { sku: _sku, ...values }: Values): Partial<Values> {
  const changed = Object.entries(values).filter(
    ([field, value]) => value !== null && value !== '' && value !== item[field as keyof Values],
  );
  return Object.fromEntries(changed);
}

async function review(
  db: Db,
  { organisation_id }: Scope,
  entries: readonly ProductEntry[],
): Promise<Review<Plan>> {
  const skus = entries.map(({ values }) => fold(values.sku));
  const barcodes = entries.map(({ values }) => barcodeKey(values.barcode));
  const bySku = new Map(
    (await itemsByKey(db, organisation_id, 'sku_key', skus)).map((item) => [item.sku_key, item]),
  );
  const byBarcode = new Map(
    (await itemsByKey(db, organisation_id, 'barcode_key', barcodes)).map((item) => [
      item.barcode_key,
      item,
    ]),
  );

  const outcome: Review<Plan> = { plans: [], unchanged: 0, problems: [], notes: [] };
  for (const [index, { row, values }] of entries.entries()) {
    const item = bySku.get(skus[index] ?? '');
    const owner = byBarcode.get(barcodes[index] ?? '');
    const changes = item && changesTo(item, values);
    if (owner && owner.id !== item?.id) {
      outcome.problems.push({
        row,
        field: 'barcode',
        message: `This barcode belongs to ${owner.sku}`,
      });
    } else if (!changes) outcome.plans.push({ values });
    else if (Object.keys(changes).length === 0) outcome.unchanged += 1;
    else {
      outcome.plans.push({ id: item.id, changes });
      for (const [field, { before, after }] of Object.entries(differences(item, changes))) {
        if (before)
          outcome.notes.push({
            row,
            field,
            message: `${item.sku} changes from "${before}" to "${after}"`,
          });
      }
    }
  }
  return outcome;
}

/** For SKUs already known to be new. The caller holds the organisation's lock. */
export async function insertItems(
  run: Command,
  organisation_id: number,
  all: readonly Values[],
): Promise<Stored<'items'>[]> {
  const rows = all.map((values) => ({ ...values, ...itemKeys(values), organisation_id }));
  const created = await inChunks(rows, (chunk) =>
    run.trx.insertInto('items').values(chunk).returningAll().execute(),
  );
  const entries = created.map(({ id, archived: _archived, ...item }) => ({
    id,
    action: 'imported',
    changes: differences({}, item),
    version: 1,
  }));
  await recordHistory(run, 'items', entries);
  return created;
}

export const productImport = importPipeline<Scope, ProductEntry, Plan>({
  name: 'products',
  layouts: [templateLayout, shopifyLayout],
  describe: ({ values }) => ({
    SKU: values.sku,
    Name: values.name,
    Barcode: values.barcode,
    'Weight (g)': String(values.weight ?? ''),
    'Size (mm)': [values.length, values.width, values.height].filter(Boolean).join(' × '),
  }),
  lock: (trx, { organisation_id }) => organisations.lock(trx, { id: organisation_id }),
  review,
  async apply(run, { organisation_id }, plans) {
    await insertItems(
      run,
      organisation_id,
      plans.flatMap((plan) => (plan.id === undefined ? [plan.values] : [])),
    );
    for (const plan of plans) {
      if (plan.id !== undefined) await items.update(run, { id: plan.id }, plan.changes);
    }
  },
});
