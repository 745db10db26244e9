import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import {
  byPickingPreference,
  SELLABLE_KINDS,
  unitsByItem,
  type Demand,
} from '#shared/rules/allocation.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import type { Command } from '#server/core/command.ts';
import { found, invalidField } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { unitsOf } from '../inbound/index.ts';
import { balancesOf, looseBeside, netMovements, readHoldings } from '../ledger/index.ts';
import {
  linesOf,
  lockFor,
  merged,
  placeLinked,
  resolveLines,
  type Order,
} from '../orders/index.ts';
import { items } from '../products/index.ts';
import { changeStock, type StockChange } from '../stock/index.ts';

type Reship = z.output<typeof api.desk.reship.input>;

/** Units that were booked out but never left go back where they were taken from. */
async function neverLeft(
  db: Db,
  parent: Order,
  { item_id, quantity }: Demand,
  index: number,
): Promise<StockChange> {
  const restored =
    unitsOf(
      (await netMovements(db, parent.id, ['mis_pick'])).filter((each) => each.quantity > 0),
    ).get(item_id) ?? 0;
  const sent = unitsByItem(await linesOf(db, [parent])).get(item_id) ?? 0;
  if (restored + quantity > sent)
    throw invalidField(
      `skus.${index}.quantity`,
      `${restored} of ${sent} have been put right already`,
    );
  const taken = (await netMovements(db, parent.id, ['pick', 'dispatch', 'unprocess'])).find(
    (each) => each.item_id === item_id && each.quantity < 0,
  );
  return { place: looseBeside(found(taken, 'stock movement for this order')), quantity };
}

/** Units that left in their place come out of the shelves that would be picked first. */
async function leftInstead(
  run: Command,
  parent: Order,
  { item_id, quantity }: Demand,
  index: number,
): Promise<StockChange[]> {
  const { trx, now } = run;
  const path = `skus.${index}.sent_item_id`;
  const item = await items
    .live(trx, { id: item_id, organisation_id: parent.organisation_id, is_bundle: false })
    .executeTakeFirst();
  if (!item) throw invalidField(path, `Choose one of ${parent.organisation_name}'s SKUs`);
  const shelved = (await readHoldings(trx, [item_id], now))
    .filter(
      (each) =>
        each.warehouse_id === parent.warehouse_id &&
        each.units === 1 &&
        SELLABLE_KINDS.includes(each.location_kind),
    )
    .toSorted(byPickingPreference);
  const held = sumOf(shelved, (each) => each.on_hand);
  if (held < quantity)
    throw invalidField(path, `The shelves show only ${held} loose ${item.sku}. Count them instead`);

  const balances = [...(await balancesOf(trx, [item_id])).values()];
  let left = quantity;
  return shelved.flatMap(({ id, on_hand }) => {
    const taken = Math.min(left, on_hand);
    left -= taken;
    return balances
      .filter((balance) => balance.id === id)
      .map((place) => ({ place, quantity: -taken }));
  });
}

export async function reship(run: Command, { id, fault, reason, skus }: Reship): Promise<Order> {
  const { trx } = run;
  const parent = await lockFor(trx, { id }, 'reship');
  const sent = unitsByItem(await linesOf(trx, [parent]));
  const wanted = unitsByItem(skus);
  await resolveLines(
    trx,
    parent.organisation_id,
    skus.map((line) => ({ ...line, sku: '' })),
  );

  for (const [index, line] of skus.entries()) {
    const units = sent.get(line.item_id) ?? 0;
    if ((wanted.get(line.item_id) ?? 0) > units)
      throw invalidField(`skus.${index}.quantity`, `The order had ${units} of this`);
    if (line.sent_item_id === line.item_id)
      throw invalidField(`skus.${index}.sent_item_id`, 'This is the SKU that was ordered');
    if (!line.was_mis_picked && line.sent_item_id === null) continue;
    if (fault !== 'ours') throw invalidField('fault', 'A mis-pick is our fault');
    const cause = { kind: 'mis_pick', reason, booking_id: id } as const;
    await changeStock(run, cause, [await neverLeft(trx, parent, line, index)]);
    if (line.sent_item_id === null) continue;
    await changeStock(
      run,
      cause,
      await leftInstead(run, parent, { ...line, item_id: line.sent_item_id }, index),
    );
  }
  const particulars = { is_free: fault === 'ours', is_collection: parent.is_collection };
  return placeLinked(run, parent, { lines: merged(skus), note: reason, particulars }, 'reshipped');
}
