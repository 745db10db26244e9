import { addressLines } from '#shared/rules/address.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { OPEN_STATUSES } from '#shared/rules/order-status.ts';
import { fold } from '#shared/rules/text.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import type { Review } from '#server/imports/importer.ts';
import { importPipeline } from '#server/imports/pipeline.ts';
import { organisations } from '../organisations/index.ts';
import { itemsByKey } from '../products/index.ts';
import { warehouses } from '../warehouses/index.ts';
import { shopifyLayout, templateLayout } from './layouts.ts';
import type { LineEntry, OrderEntry, OrderScope } from './layouts.ts';
import { fingerprintOf, placeOrders, type NewOrder } from './place.ts';

/** Gives a line's item id, or why it has none. */
async function skuFinder(
  db: Db,
  organisationId: number,
  lines: readonly LineEntry[],
): Promise<(line: LineEntry) => number | string> {
  const skus = lines.map((line) => fold(line.sku));
  const names = lines.filter((line) => line.sku === '').map((line) => fold(line.product_name));
  const bySku = new Map(
    (await itemsByKey(db, organisationId, 'sku_key', skus)).map((item) => [item.sku_key, item.id]),
  );
  const byName = Map.groupBy(
    await itemsByKey(db, organisationId, 'name_key', names),
    (item) => item.name_key,
  );
  return ({ sku, product_name }) => {
    if (sku !== '')
      return bySku.get(fold(sku)) ?? `This client has no SKU "${sku}". Add the product first`;
    const [item, another] = byName.get(fold(product_name)) ?? [];
    if (item && !another) return item.id;
    return `There is no SKU here, and ${item ? 'more than one' : 'no'} product is named "${product_name}"`;
  };
}

type Known = Pick<Stored<'bookings'>, 'fingerprint' | 'status'>;

/** By folded reference: the live order if there is one, or else a cancelled one. */
async function knownOrders(
  db: Db,
  organisationId: number,
  entries: readonly OrderEntry[],
): Promise<Map<string, Known>> {
  const references = entries
    .flatMap(({ details, withdrawn }) => details ?? withdrawn ?? [])
    .map(({ reference }) => fold(reference));
  const orders = await inChunks(references, (chunk) =>
    db
      .selectFrom('bookings')
      .select(['reference_key', 'fingerprint', 'organisation_id', 'status'])
      .where('reference_key', 'in', chunk)
      .orderBy('id')
      .execute(),
  );
  // Filtered here: given the organisation, SQLite would rather walk all of its orders.
  const own = orders.filter((order) => order.organisation_id === organisationId);
  return new Map(own.map((order) => [order.reference_key, order]));
}

function reviewWithdrawn(
  { row, withdrawn }: OrderEntry,
  known: Map<string, Known>,
  outcome: Review<NewOrder>,
): void {
  if (!withdrawn) return;
  const { reference, field, reason } = withdrawn;
  const status = known.get(fold(reference))?.status;
  if (status && OPEN_STATUSES.includes(status)) {
    const message = `${reference} is ${status} here, but the shop says that ${reason}. Cancel it here first, or remove it from the file`;
    outcome.problems.push({ row, field, message });
  } else outcome.notes.push({ row, field, message: `${reference} is left out: ${reason}` });
}

function merged(lines: NewOrder['lines']): NewOrder['lines'] {
  return [...Map.groupBy(lines, (line) => line.item_id)].map(([item_id, group]) => ({
    item_id,
    quantity: sumOf(group, (line) => line.quantity),
  }));
}

async function review(
  db: Db,
  { organisation_id }: OrderScope,
  entries: readonly OrderEntry[],
): Promise<Review<NewOrder>> {
  const findSku = await skuFinder(
    db,
    organisation_id,
    entries.flatMap(({ lines }) => lines),
  );
  const known = await knownOrders(db, organisation_id, entries);
  const outcome: Review<NewOrder> = { plans: [], unchanged: 0, problems: [], notes: [] };
  for (const entry of entries) {
    const { row, details, lines } = entry;
    reviewWithdrawn(entry, known, outcome);
    const resolved = lines.flatMap((line) => {
      const item_id = findSku(line);
      if (typeof item_id === 'number') return [{ item_id, quantity: line.quantity }];
      outcome.problems.push({ row: line.row, field: 'sku', message: item_id });
      return [];
    });
    if (!details || resolved.length === 0 || resolved.length < lines.length) continue;

    const order = { details, lines: merged(resolved) };
    const existing = known.get(fold(details.reference));
    if (existing?.status === 'cancelled') {
      outcome.notes.push({
        row,
        field: 'reference',
        message: `${details.reference} was cancelled here, and will be created again`,
      });
    }
    if (!existing || existing.status === 'cancelled') outcome.plans.push(order);
    else if (existing.fingerprint === fingerprintOf(order)) outcome.unchanged += 1;
    else {
      const message = `Order ${details.reference} already exists with other items or details. Cancel it first, or remove it from the file`;
      outcome.problems.push({ row, field: 'reference', message });
    }
  }
  return outcome;
}

export const orderImport = importPipeline<OrderScope, OrderEntry, NewOrder>({
  name: 'orders',
  layouts: [templateLayout, shopifyLayout],
  describe: ({ details, lines }) =>
    details && {
      Reference: details.reference,
      Recipient: details.contact_name,
      Address: addressLines(details).join(', '),
      Items: lines.map((line) => `${line.quantity} × ${line.sku || line.product_name}`).join(', '),
    },
  lock: (trx, { organisation_id }) => organisations.lock(trx, { id: organisation_id }),
  review,
  async apply(run, { organisation_id, warehouse_id }, orders) {
    const warehouse = await warehouses.lock(run.trx, { id: warehouse_id });
    await placeOrders(run, { organisation_id, warehouse }, orders);
  },
});
