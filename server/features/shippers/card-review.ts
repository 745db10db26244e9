import { isDeepStrictEqual } from 'node:util';
import { MAX_PRICES } from '#shared/api/shipper-prices.ts';
import { MAX_PAGE_SIZE } from '#shared/contract/paging.ts';
import type { WeightBreak } from '#shared/rules/freight-prices.ts';
import { counted, fold } from '#shared/rules/text.ts';
import { showCoverage, zonesOverlap } from '#shared/rules/zones.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { emptyReview, type Review } from '#server/imports/importer.ts';
import type { CardPrice, CardScope, CardZone } from './card-layout.ts';
import { services, zones } from './tables.ts';

type Zone = Stored<'shipper_zones'>;
type Service = Stored<'shipper_services'>;

/** A zone as the card would leave it. */
export interface ZonePlan extends CardZone {
  row: number;
  stored: Zone | undefined;
  isChanged: boolean;
}

export interface PricePlan extends Omit<CardPrice, 'zone'> {
  zone: ZonePlan;
}

function planZones(
  entries: readonly CardPrice[],
  known: readonly Zone[],
  offered: readonly Service[],
): Map<string, ZonePlan> {
  const named = Map.groupBy(entries, ({ zone }) => fold(zone.name));
  const priced = new Set(
    offered.flatMap(({ prices }) => prices.map((price) => price.shipper_zone_id)),
  );
  // A new shipper has a zone for its whole country, which gives way to the card's own name for it.
  const spare = new Set(
    known.filter((zone) => !zone.postcodes && !priced.has(zone.id) && !named.has(zone.name_key)),
  );
  const plans = new Map<string, ZonePlan>();
  for (const { row, zone } of entries) {
    const key = fold(zone.name);
    if (plans.has(key)) continue;
    const namesake = known.find(({ name_key }) => name_key === key);
    const stored = namesake ?? spare.values().find((each) => zonesOverlap(each, zone));
    if (stored) spare.delete(stored);
    const postcodes = zone.postcodes || (namesake?.postcodes ?? '');
    const isChanged =
      namesake?.postcodes !== postcodes || namesake.country_iso2 !== zone.country_iso2;
    plans.set(key, {
      ...zone,
      name: namesake?.name ?? zone.name,
      postcodes,
      row,
      stored,
      isChanged,
    });
  }
  return plans;
}

function reviewZones(
  { problems, notes }: Review<PricePlan>,
  planned: readonly ZonePlan[],
  known: readonly Zone[],
): void {
  const others = known.filter((zone) => !planned.some(({ stored }) => stored === zone));
  const all = [...planned, ...others];
  if (all.length > MAX_PAGE_SIZE) {
    const message = `A shipper has at most ${counted(MAX_PAGE_SIZE, 'zone')}`;
    problems.push({ row: planned.at(-1)?.row ?? 0, field: 'zone', message });
    return;
  }
  for (const zone of planned.filter(({ isChanged }) => isChanged)) {
    const { row, name, stored, postcodes } = zone;
    const clash = all.find((other) => other !== zone && zonesOverlap(zone, other));
    if (clash) {
      const message = postcodes
        ? `${name} overlaps the zone "${clash.name}"`
        : `${name} needs its postcodes or its country: "${clash.name}" already has the rest of that country`;
      problems.push({ row, field: 'postcodes', message });
    } else {
      const change = stored
        ? `The zone ${stored.name} becomes ${name}`
        : `The zone ${name} is added`;
      const message = `${stored?.name === name ? `The zone ${name} changes` : change}, for ${showCoverage(zone).slice(0, 200)}`;
      notes.push({ row, field: 'zone', message });
    }
  }
}

function figuresOf(prices: readonly Omit<WeightBreak, 'shipper_zone_id'>[]): Set<string> {
  return new Set(
    prices.map(({ max_weight, cost, cost_per_kg = 0 }) => `${max_weight} ${cost} ${cost_per_kg}`),
  );
}

function reviewService(
  outcome: Review<PricePlan>,
  lines: readonly PricePlan[],
  offered: readonly Service[],
): void {
  const { row = 0, service: name = '' } = lines[0] ?? {};
  const note = (message: string): void =>
    void outcome.notes.push({ row, field: 'service', message });
  const stored = offered.find(({ name_key }) => name_key === fold(name));
  const kept = Map.groupBy(stored?.prices ?? [], (price) => price.shipper_zone_id);
  let replaced = 0;
  for (const [zone, given] of Map.groupBy(lines, (line) => line.zone)) {
    const before = kept.get(zone.stored?.id ?? 0) ?? [];
    kept.delete(zone.stored?.id ?? 0);
    if (!zone.isChanged && isDeepStrictEqual(figuresOf(before), figuresOf(given))) {
      outcome.unchanged += given.length;
    } else {
      outcome.plans.push(...given);
      replaced += before.length;
    }
  }

  const untouched = [...kept.values()].flat().length;
  if (!stored)
    note(
      `${name} is added, with ${offered[0] ? `the margins, fuel levy and cubic factor of ${offered[0].name}` : 'no margin or fuel levy until you set them'}`,
    );
  if (replaced > 0) note(`This replaces ${counted(replaced, 'price')} of ${name}`);
  if (untouched > 0)
    note(
      `${name} keeps its ${counted(untouched, 'price')} for ${counted(kept.size, 'zone')} that this card leaves out`,
    );
  if (untouched + lines.length > MAX_PRICES)
    outcome.problems.push({
      row,
      field: 'service',
      message: `A service has at most ${counted(MAX_PRICES, 'price')}`,
    });
}

export async function reviewCard(
  db: Db,
  { shipper_id }: CardScope,
  entries: readonly CardPrice[],
): Promise<Review<PricePlan>> {
  const known = await zones.live(db, { shipper_id }).execute();
  const offered = await services.live(db, { shipper_id }).orderBy('id').execute();
  const planned = planZones(entries, known, offered);
  const outcome = emptyReview<PricePlan>();
  reviewZones(outcome, [...planned.values()], known);
  const lines = entries.map((entry) => ({
    ...entry,
    zone: planned.get(fold(entry.zone.name)) as ZonePlan,
  }));
  for (const ofService of Map.groupBy(lines, ({ service }) => fold(service)).values())
    reviewService(outcome, ofService, offered);
  // Part of a card would price parcels wrongly, so it goes in whole or not at all.
  return outcome.problems.length > 0 ? { ...outcome, plans: [] } : outcome;
}
