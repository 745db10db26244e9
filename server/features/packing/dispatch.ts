import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { Shipment } from '#shared/api/packing.ts';
import { addressOf } from '#shared/rules/address.ts';

import { dayIn } from '#shared/rules/calendar.ts';
import { shortlist } from '#shared/rules/carrier-choice.ts';
import { cheapestFreight, serviceTitle } from '#shared/rules/freight-prices.ts';
import type { Parcel } from '#shared/rules/handling-prices.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { contentsWeight, scansRefusal, type PackLine } from '#shared/rules/packing.ts';
import type { Command } from '#server/core/command.ts';
import { nextNumber } from '#server/core/counters.ts';
import { conflict, invalidField } from '#server/core/refusal.ts';
import { insertAll } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { postMovements, readAllocations, release } from '../ledger/index.ts';
import { materials, consumeMaterial } from '../materials/index.ts';
import { lockOrder, readPackLines, searchKeyOf, setStatus, type Order } from '../orders/index.ts';
import { readHandlingRates, type HandlingRates } from '../rates/index.ts';
import { readCompany } from '../settings/index.ts';
import { readFreightServices, type RateCardService } from '../shippers/index.ts';
import { warehouses } from '../warehouses/index.ts';
import { handlingCharges } from './charges.ts';
import { claimSerials, refuseExpiredLots, requirePackable } from './checks.ts';

type Pack = z.output<typeof api.packing.finish.input>;

/** What dispatching needs to know about a warehouse. */
export interface Dock {
  warehouse: Stored<'warehouses'>;
  companyName: string;
  cartons: Stored<'parcel_materials'>[];
  rates: HandlingRates;
  services: RateCardService[];
}

export async function readDock(db: Db, warehouse_id: number): Promise<Dock> {
  return {
    warehouse: await warehouses.find(db, { id: warehouse_id }),
    companyName: (await readCompany(db)).name,
    cartons: await materials.live(db, { warehouse_id }).orderBy('title_key').execute(),
    rates: await readHandlingRates(db, warehouse_id),
    services: await readFreightServices(db, warehouse_id),
  };
}

function parcelOf(
  pack: Pack,
  lines: readonly PackLine[],
  carton: Stored<'parcel_materials'>,
): Parcel {
  const contents = contentsWeight(lines);
  const weight = pack.weight ?? (contents === undefined ? undefined : contents + carton.weight);
  if (weight === undefined)
    throw invalidField('weight', 'Weigh the parcel: not every item has a weight');
  if (weight <= carton.weight) {
    throw invalidField('weight', `Enter grams: ${carton.title} alone weighs ${carton.weight} g`);
  }
  // A SKU's weight may be a little out, and the scale has the last word, but not by this much.
  if (contents !== undefined && weight < (contents + carton.weight) / 2) {
    throw invalidField(
      'weight',
      `${weight} g is less than half the expected ${contents + carton.weight} g. Weigh it again, or correct the SKUs' weights`,
    );
  }
  if (weight > (carton.max_weight ?? Infinity)) {
    throw invalidField(
      'weight',
      `${carton.title} takes at most ${carton.max_weight} g, and this is ${weight} g`,
    );
  }
  return { length: carton.length, width: carton.width, height: carton.height, weight };
}

function servicesFor(
  { shipper_service_id }: Pack,
  order: Order,
  { services, warehouse }: Dock,
): readonly RateCardService[] {
  const allowed =
    shipper_service_id === null
      ? shortlist(services, order.shipping_method, {
          carrier_rule: 'as_ordered',
          carrier_service: '',
        }).services
      : services.filter(({ id }) => id === shipper_service_id);
  if (allowed.length > 0 || services.length === 0) return allowed;
  const cause =
    shipper_service_id === null ? `The order asks for "${order.shipping_method}". ` : '';
  throw invalidField('shipper_service_id', `${cause}Choose one of ${warehouse.name}'s services`);
}

interface Sending {
  order: Order;
  dock: Dock;
  parcel: Parcel;
  cartonId: number;
  service: RateCardService;
}

/** Gives the tracking number. */
async function issueLabel(
  { trx, now }: Command,
  { order, dock, parcel, cartonId, service }: Sending,
): Promise<string> {
  const sequence = await nextNumber(trx, `tracking ${service.tracking_prefix}`);
  const tracking_id = `${service.tracking_prefix}${String(sequence).padStart(10, '0')}`;
  await trx
    .insertInto('booking_parcels')
    .values({ ...parcel, contents: [], booking_id: order.id, parcel_material_id: cartonId })
    .returning('id')
    .executeTakeFirstOrThrow();
  const { contact_name, company_name, phone } = order;
  const content = {
    tracking_id,
    shipper_name: service.shipper_name,
    service_name: service.name,
    order_number: orderNumber(order.id),
    reference: order.reference,
    weight: parcel.weight,
    sent_on: dayIn(dock.warehouse.time_zone, now),
    to: { ...addressOf(order), contact_name, company_name, phone },
    from: {
      ...addressOf(dock.warehouse),
      name: `${order.organisation_name}, c/o ${dock.companyName}`,
    },
  };
  const created_at = now.toISOString();
  await trx
    .insertInto('booking_labels')
    .values({
      booking_id: order.id,
      shipper_service_id: service.id,
      tracking_id,
      content,
      created_at,
    })
    .execute();
  await trx
    .updateTable('bookings')
    .set({
      tracking_id,
      shipper_service_id: service.id,
      search_key: searchKeyOf(order, tracking_id),
      dispatched_at: created_at,
    })
    .where('id', '=', order.id)
    .execute();
  return tracking_id;
}

/** Takes a scanned order from ready to dispatched: its label, its stock and its charges, or none. */
export async function packAndDispatch(
  run: Command,
  pack: Pack,
  knownDock?: Dock,
): Promise<Shipment> {
  const { trx, now } = run;
  const { order, organisation } = await lockOrder(trx, pack.id);
  requirePackable(order);
  const dock = knownDock ?? (await readDock(trx, order.warehouse_id));
  const { warehouse, rates } = dock;
  const today = dayIn(warehouse.time_zone, now);

  const lines = await readPackLines(trx, order.id);
  const mismatch = scansRefusal(pack.scans, lines);
  if (mismatch) throw conflict('scans_do_not_match', mismatch);
  await claimSerials(trx, order.id, lines, pack.serials);
  const allocations = await readAllocations(trx, order.id);
  refuseExpiredLots(allocations, today);

  const carton = dock.cartons.find(({ id }) => id === pack.parcel_material_id);
  if (!carton)
    throw invalidField('parcel_material_id', `Choose one of ${warehouse.name}'s cartons`);
  const parcel = parcelOf(pack, lines, carton);
  const freight = cheapestFreight(servicesFor(pack, order, dock), {
    parcels: [parcel],
    ownAccounts: [],
    to: order,
    fromCountry: warehouse.country_iso2,
    level: organisation.freight_level,
  });
  if (typeof freight === 'string') throw conflict('no_service', `${freight}.`);

  const packed = await setStatus(run, [order], 'packed', 'packed');
  const tracking_id = await issueLabel(run, {
    order,
    dock,
    parcel,
    cartonId: carton.id,
    service: freight.service,
  });
  await release(trx, [order.id]);
  await postMovements(
    run,
    { kind: 'dispatch', reason: order.reference, booking_id: order.id },
    allocations.map((each) => ({
      balance: { ...each, id: each.balance_id },
      quantity: -each.quantity,
    })),
  );
  await consumeMaterial(run, carton.id, order);
  await setStatus(run, packed, 'dispatched', 'dispatched');

  const charges = [
    ...handlingCharges({ lines, allocations, parcel, carton }, rates, organisation.handling_level),
    ...freight.charges,
  ];
  const owner = {
    organisation_id: organisation.id,
    warehouse_id: warehouse.id,
    booking_id: order.id,
    charged_on: today,
  };
  await insertAll(
    trx,
    'charges',
    charges.map((charge) => ({ ...charge, ...owner })),
  );
  return {
    tracking_id,
    service_name: serviceTitle(freight.service),
    carton_name: carton.title,
    weight: parcel.weight,
  };
}
