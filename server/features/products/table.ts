import { sql } from 'kysely';
import { barcodeKey } from '#shared/rules/barcodes.ts';
import { fold } from '#shared/rules/text.ts';
import { records } from '#server/core/records.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { organisations } from '../organisations/index.ts';

type Item = Stored<'items'>;

export function itemKeys({
  sku,
  name,
  barcode,
}: Pick<Item, 'sku' | 'name' | 'barcode'>): Pick<Item, 'sku_key' | 'name_key' | 'barcode_key'> {
  return { sku_key: fold(sku), name_key: fold(name), barcode_key: barcodeKey(barcode) };
}

export const items = records('items', {
  noun: 'SKU',
  derive: itemKeys,
  unique: { sku_key: 'sku', barcode_key: 'barcode' },
  scope: 'organisation_id',
});

/** Takes the lock of the SKU's organisation, under which its stock may be read and changed. */
export async function lockItem(trx: Db, id: number): Promise<Item> {
  const { organisation_id } = await items.find(trx, { id });
  await organisations.lock(trx, { id: organisation_id });
  return items.find(trx, { id });
}

export function itemsByKey(
  db: Db,
  organisationId: number,
  column: 'sku_key' | 'name_key' | 'barcode_key',
  keys: readonly string[],
): Promise<Item[]> {
  return inChunks(new Set(keys.filter(Boolean)), (chunk) =>
    items
      .live(db, { organisation_id: organisationId })
      .where(column, 'in', chunk)
      // Lets the database use the index on barcodes, which leaves out blank ones.
      .where(column, '<>', sql.lit(''))
      .execute(),
  );
}
