import { addressLines } from '#shared/rules/address.ts';
import { countryName } from '#shared/rules/countries.ts';
import { OPEN_STATUSES } from '#shared/rules/order-status.ts';
import { fold } from '#shared/rules/text.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { emptyReview, type Review } from '#server/imports/importer.ts';
import { importPipeline } from '#server/imports/pipeline.ts';
import { lockClient } from '../organisations/index.ts';
import { shopifyLayout, templateLayout, type OrderEntry, type OrderScope } from './layouts.ts';
import { merged } from './lines.ts';
import { fingerprintOf, placeOrders, type NewOrder } from './place.ts';
import { resolverFor, type Resolver } from './resolve.ts';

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
      .select(['reference_key', 'fingerprint', 'organisation_id', 'order_type', 'status'])
      .where('reference_key', 'in', chunk)
      .orderBy('id')
      .execute(),
  );
  // Filtered here: given the organisation, SQLite would rather walk all of its orders.
  const own = orders.filter(
    (order) => order.organisation_id === organisationId && order.order_type === 'outbound',
  );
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

function reviewOrder(
  { row, details, lines }: OrderEntry,
  known: Map<string, Known>,
  resolver: Resolver,
  outcome: Review<NewOrder>,
): void {
  const existing = details && known.get(fold(details.reference));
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
  else if (!isNew) {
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
