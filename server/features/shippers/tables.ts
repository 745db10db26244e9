import type { FreightService } from '#shared/rules/freight-prices.ts';
import { fold } from '#shared/rules/text.ts';
import { postcodesProblem, zonesOverlap } from '#shared/rules/zones.ts';
import { records } from '#server/core/records.ts';
import { invalidField } from '#server/core/refusal.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { warehouses } from '../warehouses/index.ts';

const uniquelyNamed = {
  derive: ({ name }: { name: string }) => ({ name_key: fold(name) }),
  unique: { name_key: 'name' },
};

export const shippers = records('shippers', {
  ...uniquelyNamed,
  noun: 'shipper',
  scope: ['warehouse_id'],
  check: async (trx, row) => void (await warehouses.find(trx, { id: row.warehouse_id })),
});

/** Read under the shipper's lock, so that its zones and prices change one at a time. */
async function lockedZones(trx: Db, shipper_id: number): Promise<Stored<'shipper_zones'>[]> {
  await shippers.lock(trx, { id: shipper_id });
  return trx
    .selectFrom('shipper_zones')
    .selectAll()
    .where('shipper_id', '=', shipper_id)
    .where('archived', '=', false)
    .execute();
}

const zoneRules = { ...uniquelyNamed, noun: 'zone', scope: ['shipper_id'] } as const;

/** For a rate card, whose zones are checked together: moving a postcode overlaps midway. */
export const reviewedZones = records('shipper_zones', zoneRules);

export const zones = records('shipper_zones', {
  ...zoneRules,
  async check(trx, row) {
    const problem = postcodesProblem(row.postcodes, row.country_iso2);
    if (problem) throw invalidField('postcodes', problem);
    const others = await lockedZones(trx, row.shipper_id);
    const clash = others.find((other) => other.id !== row.id && zonesOverlap(row, other));
    if (clash) throw invalidField('postcodes', `This overlaps the zone "${clash.name}"`);
  },
});

export const OWN_ZONES_ONLY = "Choose one of this shipper's zones";

export const services = records('shipper_services', {
  ...uniquelyNamed,
  noun: 'shipping service',
  scope: ['shipper_id'],
  async check(trx, { shipper_id, prices }) {
    const zoneIds = new Set((await lockedZones(trx, shipper_id)).map(({ id }) => id));
    const stray = prices.findIndex((price) => !zoneIds.has(price.shipper_zone_id));
    if (stray >= 0) throw invalidField(`prices.${stray}.shipper_zone_id`, OWN_ZONES_ONLY);
  },
});

export interface RateCardService extends FreightService {
  tracking_prefix: string;
  has_own_labels: boolean;
  carrier_code: string;
}

export async function readFreightServices(db: Db, warehouseId: number): Promise<RateCardService[]> {
  const offered = await services
    .live(db)
    .innerJoin('shippers', 'shippers.id', 'shipper_id')
    .select(['shippers.name as shipper_name', 'tracking_prefix', 'has_own_labels'])
    .where('warehouse_id', '=', warehouseId)
    .where('shippers.archived', '=', false)
    .orderBy('shipper_services.id')
    .execute();
  const ofWarehouse = db
    .selectFrom('shippers')
    .select('id')
    .where('warehouse_id', '=', warehouseId);
  const allZones = await zones
    .live(db)
    .where('shipper_id', 'in', ofWarehouse)
    .orderBy('id')
    .execute();
  return offered.map((service) => ({
    ...service,
    zones: allZones.filter((zone) => zone.shipper_id === service.shipper_id),
  }));
}

/** The ids of the shippers with which a client has an account of its own. */
export async function readOwnAccounts(db: Db, organisationId: number): Promise<number[]> {
  const accounts = await db
    .selectFrom('account_shippers')
    .select('shipper_id')
    .where('organisation_id', '=', organisationId)
    .where('archived', '=', false)
    .execute();
  return accounts.map(({ shipper_id }) => shipper_id);
}
