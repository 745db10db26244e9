import type { api } from '#shared/api/index.ts';
import { PACK_KINDS } from '#shared/rules/allocation.ts';
import type { Command } from '#server/core/command.ts';
import { differences, recordHistory } from '#server/core/history.ts';
import { records } from '#server/core/records.ts';
import { invalidField, requireUnused } from '#server/core/refusal.ts';
import { countOf, countWhere, listOf } from '#server/db/queries.ts';
import type { Stored } from '#server/db/tables/index.ts';
import { action, command, type Handlers } from '#server/http/handler.ts';
import { indexCodes } from './codes.ts';
import { lockItem } from './table.ts';

type ItemType = Stored<'item_types'>;

export const itemTypes = records('item_types', {
  noun: 'type of this SKU',
  unique: { kind: 'kind' },
  scope: ['item_id'],
  async check(trx, { id, item_id, units }, before) {
    if (
      before &&
      units !== before.units &&
      (await countWhere(trx, 'stock_balances', { item_id, item_type_id: id })) > 0
    ) {
      throw invalidField(
        'units',
        'Stock has been counted in this size. Remove the type once it is empty, and add it again',
      );
    }
  },
});

/** A type has no page of its own, so its changes show in its SKU's history. */
function recordOnItem(
  run: Command,
  action: string,
  type: ItemType,
  before: object = {},
): Promise<void> {
  return recordHistory(run, 'items', {
    id: type.item_id,
    action: `${type.kind} type ${action}`,
    changes: differences(before, type),
  });
}

export const typeHandlers: Handlers<typeof api.products.types> = {
  list: ({ id, ...paging }, { db }) =>
    listOf('types', itemTypes.live(db, { item_id: id }).orderBy('units'), paging),

  async options({ id }, { db }) {
    const types = await itemTypes.live(db, { item_id: id }).execute();
    return { kinds: PACK_KINDS.filter((kind) => !types.some((type) => type.kind === kind)) };
  },

  create: command(async ({ id, ...values }, run) => {
    const item = await lockItem(run.trx, id);
    const type = await itemTypes.create(run, { ...values, item_id: id });
    await indexCodes(run.trx, item, type);
    await recordOnItem(run, 'added', type);
    return { type };
  }),

  update: command(async ({ id, type_id, ...changes }, run) => {
    const item = await lockItem(run.trx, id);
    const before = await itemTypes.find(run.trx, { id: type_id, item_id: id });
    const type = await itemTypes.update(run, { id: type_id }, changes);
    await indexCodes(run.trx, item, type);
    await recordOnItem(run, 'changed', type, before);
    return { type };
  }),

  remove: action(async ({ id, type_id }, run) => {
    const item = await lockItem(run.trx, id);
    const type = await itemTypes.find(run.trx, { id: type_id, item_id: id });
    const held = run.trx
      .selectFrom('stock_balances')
      .where('item_id', '=', id)
      .where('item_type_id', '=', type_id)
      .where('on_hand', '>', 0);
    requireUnused(`The ${type.kind} of ${item.sku}`, {
      'locations with stock': await countOf(held),
    });
    await indexCodes(run.trx, item, { ...type, barcode: '' });
    await itemTypes.archive(run, { id: type_id });
    await recordOnItem(run, 'removed', type, type);
  }),
};
