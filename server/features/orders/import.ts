import { addressLines } from '#shared/rules/address.ts';
import { countryName } from '#shared/rules/countries.ts';
import { OPEN_STATUSES } from '#shared/rules/order-status.ts';
import { isSameRecipient } from '#shared/rules/shop-orders.ts';
import { fold } from '#shared/rules/text.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { emptyReview, type Review } from '#server/imports/importer.ts';
import { importPipeline } from '#server/imports/pipeline.ts';
import { lockClient } from '../organisations/index.ts';
import { shopifyLayout, templateLayout, type OrderEntry, type OrderScope } from './layouts.ts';
import { merged } from './lines.ts';
import { fingerprintOf, placeOrders, type NewOrder, type OrderDetails } from './place.ts';
import { resolverFor, type Resolver } from './resolve.ts';

type Known = Pick<
  Stored<'bookings'>,
  'fingerprint' | 'status' | 'integration_id' | 'contact_name' | 'email'
>;

/** By folded reference. A reference is unique only within a shop, so each may have several. */
async function knownOrders(
  db: Db,
  organisationId: number,
  entries: readonly OrderEntry[],
): Promise<Map<string, Known[]>> {
  const references = entries
    .flatMap(({ details, withdrawn }) => details ?? withdrawn ?? [])
    .map(({ reference }) => fold(reference));
  const orders = await inChunks(references, (chunk) =>
    db
      .selectFrom('bookings')
      .select([
        'reference_key',
        'fingerprint',
        'organisation_id',
        'order_type',
        'status',
        'integration_id',
        'contact_name',
        'email',
      ])
      .where('reference_key', 'in', chunk)
      .orderBy('id')
      .execute(),
  );
  // Filtered here: given the organisation, SQLite would rather walk all of its orders.
  const own = orders.filter(
    (order) => order.organisation_id === organisationId && order.order_type === 'outbound',
  );
  return Map.groupBy(own, (order) => order.reference_key);
}

/** The live order that a file means, or else a cancelled one. A shop's for someone else is another order. */
function meantBy(details: OrderDetails, known: Map<string, Known[]>): Known | undefined {
  const named = (known.get(fold(details.reference)) ?? []).filter(
    (order) => order.integration_id === null || isSameRecipient(order, details),
  );
  const live = named.filter(({ status }) => status !== 'cancelled');
  return live.find((order) => isSameRecipient(order, details)) ?? live[0] ?? named.at(-1);
}

function reviewWithdrawn(
  { row, withdrawn }: OrderEntry,
  known: Map<string, Known[]>,
  outcome: Review<NewOrder>,
): void {
  if (!withdrawn) return;
  const { reference, field, reason } = withdrawn;
  // A connected shop's orders follow it by themselves.
  const status = known
    .get(fold(reference))
    ?.findLast((order) => order.integration_id === null)?.status;
  if (status && OPEN_STATUSES.includes(status)) {
    const message = `${reference} is ${status} here, but the shop says that ${reason}. Cancel it here first, or remove it from the file`;
    outcome.problems.push({ row, field, message });
  } else outcome.notes.push({ row, field, message: `${reference} is left out: ${reason}` });
}

function reviewOrder(
  { row, details, lines }: OrderEntry,
  known: Map<string, Known[]>,
  resolver: Resolver,
  outcome: Review<NewOrder>,
): void {
  const existing = details && meantBy(details, known);
  const isNew = !existing || existing.status === 'cancelled';
  const resolved = lines.flatMap((line) => {
    const item = resolver.itemOf(line);
    // An order that is already here may well name a SKU that has been archived since.
    const message = typeof item === 'string' ? item : isNew && resolver.refusalOf(item);
    if (message) outcome.problems.push({ row: line.row, field: 'sku', message });
    return message || typeof item === 'string'
      ? []
      : [{ item_id: item.id, quantity: line.quantity }];
  });
  if (!details || resolved.length === 0 || resolved.length < lines.length) return;

  const { reference, country_iso2, shipping_method } = details;
  const ordered = merged(resolved);
  const fingerprint = fingerprintOf(details, ordered);
  const [preferred, ...others] = resolver.warehousesFor(country_iso2);
  if (!isNew && existing.fingerprint === fingerprint) outcome.unchanged += 1;
  else if (!isNew && existing.integration_id !== null) {
    const message = `${reference} is left out: it has come from the shop, which has other items or details`;
    outcome.notes.push({ row, field: 'reference', message });
  } else if (!isNew) {
    const message = `Order ${reference} already exists with other items or details. Cancel it first, or remove it from the file`;
    outcome.problems.push({ row, field: 'reference', message });
  } else if (preferred === undefined) {
    const message = `No warehouse serves ${countryName(country_iso2)}. Add it to a warehouse's countries, or choose a warehouse`;
    outcome.problems.push({ row, field: 'country_iso2', message });
  } else {
    if (existing)
      outcome.notes.push({
        row,
        field: 'reference',
        message: `${reference} was cancelled here, and will be created again`,
      });
    outcome.plans.push({
      details: { ...details, shipping_method: resolver.shippingMethod(shipping_method) },
      fingerprint,
      lines: resolver.expand(ordered),
      warehouseIds: [preferred, ...others],
    });
  }
}

async function review(
  db: Db,
  scope: OrderScope,
  entries: readonly OrderEntry[],
): Promise<Review<NewOrder>> {
  const resolver = await resolverFor(db, scope, entries);
  const known = await knownOrders(db, scope.organisation_id, entries);
  const outcome = emptyReview<NewOrder>();
  for (const entry of entries) {
    reviewWithdrawn(entry, known, outcome);
    reviewOrder(entry, known, resolver, outcome);
  }
  return outcome;
}

export const orderImport = importPipeline<OrderScope, OrderEntry, NewOrder>({
  name: 'orders',
  batchSize: 50,
  layouts: [templateLayout, shopifyLayout],
  describe: ({ details, lines }) =>
    details && {
      Reference: details.reference,
      Recipient: details.contact_name,
      Address: addressLines(details).join(', '),
      Items: lines.map((line) => `${line.quantity} × ${line.sku || line.product_name}`).join(', '),
    },
  lock: lockClient,
  review,
  apply: async (run, { organisation_id }, orders) =>
    void (await placeOrders(run, organisation_id, orders)),
});
