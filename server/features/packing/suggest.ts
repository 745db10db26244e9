import type { HandlingSuggestion } from '#shared/api/packing.ts';
import { shortlist } from '#shared/rules/carrier-choice.ts';
import { planCartons, unitsByLine } from '#shared/rules/cartons/plan.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { cheapestFreight, serviceTitle } from '#shared/rules/freight-prices.ts';
import { flatCharge } from '#shared/rules/handling-prices.ts';
import { volumeOf, type Size } from '#shared/rules/size.ts';
import { counted } from '#shared/rules/text.ts';
import { conflict, found } from '#server/core/refusal.ts';
import type { Task } from '#server/core/tasks.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { readOrder, readPackLines } from '../orders/index.ts';
import { organisations } from '../organisations/index.ts';
import { readDock } from './dispatch.ts';

const MAX_UNITS = 10_000;
const MAX_SKUS = 500;

async function suggestHandling(db: Db, id: number): Promise<HandlingSuggestion> {
  const order = await readOrder(db, id);
  const lines = await readPackLines(db, id);
  if (lines.length > MAX_SKUS || sumOf(lines, (line) => line.quantity) > MAX_UNITS) {
    throw conflict(
      'too_many_units',
      `Cartons are planned for at most ${counted(MAX_UNITS, 'unit')} of ${MAX_SKUS} SKUs.`,
    );
  }
  const client = found(
    await organisations.all(db, { id: order.organisation_id }).executeTakeFirst(),
    'organisation',
  );
  const { warehouse, cartons, services } = await readDock(db, order.warehouse_id);
  const requested = shortlist(services, order.shipping_method, client).services;
  const allowed = requested.length > 0 ? requested : services;
  const route = { to: order, fromCountry: warehouse.country_iso2, level: client.freight_level };
  const quote = (size: Size, weight: number): ReturnType<typeof cheapestFreight> =>
    cheapestFreight(allowed, { ...route, ownAccounts: [], parcels: [{ ...size, weight }] });

  // A carton holds no more than some service will carry in it.
  const breaks = [
    ...new Set(allowed.flatMap(({ prices }) => prices.map(({ max_weight }) => max_weight))),
  ].toSorted((a, b) => b - a);
  const sendable = cartons.flatMap((carton) => {
    const heaviest = breaks.find((weight) => typeof quote(carton, weight) !== 'string');
    return heaviest
      ? [{ ...carton, max_weight: Math.min(heaviest, carton.max_weight ?? Infinity) }]
      : [];
  });
  if (sendable.length === 0) {
    const [smallest] = cartons.toSorted((a, b) => volumeOf(a) - volumeOf(b));
    throw smallest
      ? conflict('no_service', `${String(quote(smallest, smallest.weight))}.`)
      : conflict('no_carton', `${warehouse.name} has no carton yet.`);
  }

  function priced(
    carton: Stored<'parcel_materials'>,
    weight: number,
  ): { service_name: string; amount: number } {
    const freight = quote(carton, weight);
    if (typeof freight === 'string') throw conflict('no_service', `${freight}.`);
    const material = flatCharge('packing', 'parcel_materials', carton, client.handling_level);
    return {
      service_name: serviceTitle(freight.service),
      amount: freight.amount + material.amount,
    };
  }

  const { parcels, oversize } = planCartons(
    lines,
    sendable,
    (carton, weight) => priced(carton, weight).amount,
  );
  return {
    parcels: parcels.map(({ carton, stacks, weight }) => {
      const units = unitsByLine(stacks);
      return {
        ...priced(carton, weight),
        parcel_material_id: carton.id,
        carton_name: carton.title,
        weight,
        contents: lines
          .map(({ sku }, line) => ({ sku, quantity: units.get(line) ?? 0 }))
          .filter(({ quantity }) => quantity > 0),
      };
    }),
    oversize: lines.filter((_line, index) => oversize.includes(index)).map(({ sku }) => sku),
    unmeasured: lines
      .filter((line) => line.weight === null || volumeOf(line) === 0)
      .map(({ sku }) => sku),
  };
}

export const suggestHandlingTask: Task<number, HandlingSuggestion> = {
  name: 'suggest handling',
  run: (id, database) => suggestHandling(database.reader, id),
};
