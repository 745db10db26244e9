import { sumOf } from '#shared/rules/decimal.ts';
import { inChunks, total } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { readHoldings } from '../ledger/index.ts';

export interface StockFigures {
  on_hand: number;
  allocated: number;
  available: number;
  backordered: number;
}

export async function withStockFigures<Item extends { id: number }>(
  db: Db,
  items: readonly Item[],
  now: Date,
): Promise<(Item & StockFigures)[]> {
  const ids = items.map(({ id }) => id);
  const holdings = Map.groupBy(await readHoldings(db, ids, now), (holding) => holding.item_id);
  const waiting = await inChunks(ids, (chunk) =>
    db
      .selectFrom('bookings')
      .innerJoin('booking_lines', 'booking_id', 'bookings.id')
      .select(['item_id', total('quantity').as('units')])
      .where('status', '=', 'backorder')
      .where('item_id', 'in', chunk)
      .groupBy('item_id')
      .execute(),
  );
  const backordered = new Map(waiting.map(({ item_id, units }) => [item_id, units]));
  return items.map((item) => {
    const held = holdings.get(item.id) ?? [];
    return {
      ...item,
      on_hand: sumOf(held, (holding) => holding.on_hand),
      allocated: sumOf(held, (holding) => holding.allocated),
      available: sumOf(held, (holding) => holding.available),
      backordered: backordered.get(item.id) ?? 0,
    };
  });
}
