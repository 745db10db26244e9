import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { StockEffect } from '#shared/api/stock.ts';
import { showDay, type Day } from '#shared/rules/calendar.ts';
import { fold } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { recordHistory } from '#server/core/history.ts';
import { found, invalidField } from '#server/core/refusal.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { displaceAll, resettle } from '../orders/index.ts';
import { lockItem, type Item } from '../products/index.ts';

export type Lot = Stored<'lots'>;

export interface LotAsked {
  item: Pick<Item, 'id' | 'sku' | 'tracks_lots'>;
  /** Blank for stock that has no lot. */
  lot_code: string;
  expires_on: Day | null;
}

/** Gives a function that finds a lot of one of these SKUs by its code. */
export async function lotLookUp(
  db: Db,
  asked: readonly LotAsked[],
): Promise<(each: LotAsked) => Lot | undefined> {
  const itemIds = new Set(asked.filter(({ lot_code }) => lot_code).map(({ item }) => item.id));
  const lots = await inChunks(itemIds, (ids) =>
    db.selectFrom('lots').selectAll().where('item_id', 'in', ids).execute(),
  );
  const byKey = new Map(lots.map((lot) => [`${lot.item_id} ${lot.code_key}`, lot]));
  return ({ item, lot_code }) => byKey.get(`${item.id} ${fold(lot_code)}`);
}

export function lotProblem(
  { item, lot_code, expires_on }: LotAsked,
  lot: Lot | undefined,
): { field: string; message: string } | undefined {
  if (lot_code === '' && item.tracks_lots)
    return { field: 'lot_code', message: `${item.sku} is tracked by lot, so it needs one` };
  if (lot_code === '' && expires_on)
    return { field: 'lot_code', message: 'An expiry date needs a lot' };
  if (!lot || !expires_on || lot.expires_on === expires_on) return undefined;
  return {
    field: 'expires_on',
    message: `Lot ${lot.code} ${lot.expires_on ? `expires on ${showDay(lot.expires_on)}` : 'has no expiry date'}. A manager can change that on the SKU's page`,
  };
}

/** Adds whichever of these lots are new, and gives a function from each to its id. */
export async function openLots(
  trx: Db,
  asked: readonly LotAsked[],
): Promise<(each: LotAsked) => number | null> {
  const rows = asked
    .filter(({ lot_code }) => lot_code)
    .map(({ item, lot_code, expires_on }) => ({
      item_id: item.id,
      code: lot_code,
      code_key: fold(lot_code),
      expires_on,
    }));
  await inChunks(rows, (chunk) =>
    trx
      .insertInto('lots')
      .values(chunk)
      .onConflict((existing) => existing.doNothing())
      .execute(),
  );
  const lotOf = await lotLookUp(trx, asked);
  return (each) => lotOf(each)?.id ?? null;
}

export async function redateLot(
  run: Command,
  { id, lot_id, expires_on }: z.output<typeof api.stock.redateLot.input>,
): Promise<StockEffect> {
  const { trx } = run;
  await lockItem(trx, id);
  const lot = found(
    await trx
      .selectFrom('lots')
      .selectAll()
      .where('id', '=', lot_id)
      .where('item_id', '=', id)
      .executeTakeFirst(),
    'lot',
  );
  await trx.updateTable('lots').set({ expires_on }).where('id', '=', lot_id).execute();
  await recordHistory(run, 'items', {
    id,
    action: `lot ${lot.code} changed`,
    changes: { expiry: { before: lot.expires_on, after: expires_on } },
  });

  // The lot may now be expired, or no longer the first to go.
  const held = await trx
    .selectFrom('stock_balances')
    .select('id')
    .where('item_id', '=', id)
    .where('lot_id', '=', lot_id)
    .execute();
  const displaced = await displaceAll(
    trx,
    held.map((balance) => balance.id),
  );
  return resettle(run, displaced, [id], 'lost stock to an expiry');
}

/** The id of the lot that one receipt names, which is added if it is new. */
export async function requireLot(trx: Db, asked: LotAsked): Promise<number | null> {
  const problem = lotProblem(asked, (await lotLookUp(trx, [asked]))(asked));
  if (problem) throw invalidField(problem.field, problem.message);
  return (await openLots(trx, [asked]))(asked);
}
