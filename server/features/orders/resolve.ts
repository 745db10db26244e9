import type { Demand } from '#shared/rules/allocation.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { fold } from '#shared/rules/text.ts';
import { warehousesServing } from '#shared/rules/warehouse-choice.ts';
import type { Db } from '#server/db/tables/index.ts';
import { contentsOf } from '../bundles/index.ts';
import { itemsByKey, kindOf, type Item } from '../products/index.ts';
import { clientSkuLookUp, translations } from '../terminologies/index.ts';
import { countriesServed, warehouses } from '../warehouses/index.ts';
import type { LineEntry, OrderEntry, OrderScope } from './layouts.ts';
import type { NewLine } from './place.ts';

/** Turns the words of a client's file into our SKUs, services and warehouses. */
export interface Resolver {
  /** The SKU or bundle that a line names, or why there is none. */
  itemOf(line: LineEntry): Item | string;
  /** Why an item cannot go on a new order. */
  refusalOf(item: Item): string | undefined;
  expand(ordered: readonly Demand[]): NewLine[];
  shippingMethod(asked: string): string;
  warehousesFor(country: string): number[];
}

export function merged(lines: readonly Demand[]): Demand[] {
  return Array.from(
    Map.groupBy(lines, (line) => line.item_id),
    ([item_id, group]) => ({ item_id, quantity: sumOf(group, (line) => line.quantity) }),
  );
}

async function itemFinder(
  db: Db,
  organisationId: number,
  lines: readonly LineEntry[],
): Promise<Resolver['itemOf']> {
  const findSku = await clientSkuLookUp(
    db,
    organisationId,
    lines.map((line) => line.sku || line.product_name),
  );
  const names = lines.filter((line) => line.sku === '').map((line) => fold(line.product_name));
  const byName = Map.groupBy(
    await itemsByKey(db, organisationId, 'name_key', names),
    (item) => item.name_key,
  );
  return ({ sku, product_name }) => {
    const known = findSku(sku, product_name);
    if (known || sku !== '')
      return known ?? `This client has no SKU "${sku}". Add the product, or a terminology for it`;
    const [item, another] = (byName.get(fold(product_name)) ?? []).filter(
      ({ archived }) => !archived,
    );
    if (item && !another) return item;
    return `There is no SKU here, and ${item ? 'more than one' : 'no'} product is named "${product_name}"`;
  };
}

export async function resolverFor(
  db: Db,
  scope: OrderScope,
  entries: readonly OrderEntry[],
): Promise<Resolver> {
  const { organisation_id, warehouse_id } = scope;
  const lines = entries.flatMap((entry) => entry.lines);
  const itemOf = await itemFinder(db, organisation_id, lines);
  const bundleIds = lines
    .map(itemOf)
    .flatMap((item) => (typeof item !== 'string' && item.is_bundle ? [item.id] : []));
  const componentsOf = await contentsOf(db, bundleIds);
  const methods = await translations(
    db,
    organisation_id,
    'shipping_method',
    entries.map(({ details }) => details?.shipping_method ?? ''),
  );
  const sites = await warehouses
    .live(db, { id: warehouse_id ?? undefined })
    .orderBy('id')
    .forShare()
    .execute();
  const served = warehouse_id === null ? await countriesServed.live(db).execute() : [];
  return {
    itemOf,
    refusalOf(item) {
      if (item.archived) return `${item.sku} is ${kindOf(item)}`;
      return item.is_bundle && componentsOf(item.id).length === 0
        ? `The bundle ${item.sku} has no components yet`
        : undefined;
    },
    expand: (ordered) =>
      ordered.flatMap(({ item_id, quantity }) => {
        const components = componentsOf(item_id);
        if (components.length === 0) return [{ item_id, quantity }];
        return components.map((each) => ({
          item_id: each.item_id,
          quantity: quantity * each.item_quantity,
          bundle_id: item_id,
          bundle_quantity: quantity,
        }));
      }),
    shippingMethod: (asked) => methods.get(fold(asked)) ?? asked,
    warehousesFor: (country) => warehousesServing(country, sites, served).map(({ id }) => id),
  };
}
