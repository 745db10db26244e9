import { isDeepStrictEqual } from 'node:util';
import { announce } from '#server/core/news.ts';
import type { Db, Query, Stored } from '#server/db/tables/index.ts';

export type ShopRow = Stored<'shop_orders'>;

/** What a row is given when nothing about it needs a person. */
export const UNTROUBLED = { changes: '', cause: '', twin_id: null, owns_hold: false } as const;

export function rowsOf(db: Db, integrationId: number): Query<'shop_orders', ShopRow> {
  return db.selectFrom('shop_orders').selectAll().where('integration_id', '=', integrationId);
}

export function readRow(db: Db, id: number): Promise<ShopRow> {
  return db.selectFrom('shop_orders').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

/** The caller holds the client's lock. */
export async function saveRow(trx: Db, row: ShopRow, given: Partial<ShopRow>): Promise<ShopRow> {
  const changed = Object.entries(given).filter(
    ([name, value]) => !isDeepStrictEqual(Reflect.get(row, name), value),
  );
  if (changed.length === 0) return row;
  const columns = { ...Object.fromEntries(changed), version: row.version + 1 };
  await trx.updateTable('shop_orders').set(columns).where('id', '=', row.id).execute();
  announce(trx, ['integrations']);
  return { ...row, ...columns };
}
