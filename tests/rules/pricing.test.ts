import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chargeableWeight, quoteFreight } from '#shared/rules/freight-prices.ts';
import { packingCharge, pickingCharges } from '#shared/rules/handling-prices.ts';
import { parsePostcodeRanges, zoneFor } from '#shared/rules/zones.ts';

const band = (id, min_weight, max_weight, ...picks) => ({
  id,
  min_weight,
  max_weight,
  picks,
  margin_L1: 0,
});
const open = (cost) => ({ volume_range: null, cost });
const box = (length, width, height, weight = 100) => ({ length, width, height, weight });

test.each([500, 501])('a band includes its upper bound when the next starts at %i', (start) => {
  const rates = [band(2, start, 1000, open(20_000)), band(1, 0, 500, open(10_000))];
  const prices = [499, 500, 501].map(
    (weight) => pickingCharges([{ sku: 'A', weight, quantity: 1 }], rates, 1)[0].amount,
  );
  expect(prices).toEqual([100, 100, 200]);
});

test("an order's picks are pooled in their band and graduated over its tiers", () => {
  const rates = [
    band(1, 0, 500, { volume_range: 1, cost: 9000 }, { volume_range: 5, cost: 3500 }, open(2250)),
  ];
  const lines = [
    { sku: 'A', weight: 100, quantity: 3 },
    { sku: 'B', weight: 400, quantity: 4 },
  ];
  expect(pickingCharges(lines, rates, 1).map(({ amount }) => amount)).toEqual([90, 140, 45]);
});

test('every pick is charged or listed as unpriced, exactly once', () => {
  const line = fc.record({
    sku: fc.constant('A'),
    weight: fc.option(fc.integer({ min: 1, max: 1500 })),
    quantity: fc.integer({ min: 1, max: 40 }),
  });
  const rates = [
    band(1, 0, 500, { volume_range: 2, cost: 1 }, { volume_range: 30, cost: 1 }, open(1)),
    band(2, 700, 1000, open(1)),
  ];
  const sum = (rows) => rows.reduce((total, { quantity }) => total + quantity, 0);
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      expect(sum(pickingCharges(lines, rates, 1))).toBe(sum(lines) * 10_000);
    }),
    { seed: 2 },
  );
});

test('the tightest packing rate wins, and none is never a silent zero', () => {
  const rate = (title, max_volume, max_height) => ({
    id: 1,
    title,
    cost: 1,
    margin_L1: 0,
    min_volume: 0,
    max_volume,
    min_actual_weight: 0,
    max_actual_weight: null,
    max_height,
  });
  const rates = [rate('Parcel', 3000, null), rate('Letter', 3000, 20)];
  expect([20, 21].map((height) => packingCharge(box(200, 100, height), rates, 1).title)).toEqual([
    'Letter',
    'Parcel',
  ]);
  expect(packingCharge(box(200, 150, 101), rates, 1).unpriced_reason).toContain('3030 cm³');
});

test('freight goes by the greater of actual and cubic weight, up to and including each break', () => {
  expect(
    [box(400, 300, 250, 900), box(100, 100, 100, 900)].map((parcel) =>
      chargeableWeight(parcel, 250),
    ),
  ).toEqual([7500, 900]);
  const service = {
    id: 1,
    shipper_name: 'Post',
    name: 'Road',
    cubic_factor: 250,
    fuel_levy: 0,
    margin_L1: 0,
    max_weight: null,
    max_length: null,
    max_volume: null,
    surcharges: [],
    zones: [{ id: 1, name: 'All', country_iso2: 'AU', postcodes: '' }],
    prices: [
      { shipper_zone_id: 1, max_weight: 1000, cost: 120_000 },
      { shipper_zone_id: 1, max_weight: 500, cost: 90_000 },
    ],
  };
  const quote = (weight) =>
    quoteFreight(service, {
      parcels: [box(10, 10, 10, weight)],
      ownAccounts: [],
      to: { country_iso2: 'AU', postal_code: '2000' },
      fromCountry: 'AU',
      level: 1,
    });
  expect([499, 500, 501].map((weight) => quote(weight).amount)).toEqual([900, 900, 1200]);
  expect(quote(1001)).toContain('no price');
});

test('a postcode finds its own zone before the rest of its country', () => {
  const zones = [
    { id: 1, country_iso2: 'AU', postcodes: '' },
    { id: 2, country_iso2: 'AU', postcodes: '800-899; 2000 – 2234, 2555' },
    { id: 3, country_iso2: 'CA', postcodes: 'k1-k2' },
  ];
  const find = (country_iso2, postal_code) => zoneFor(zones, { country_iso2, postal_code })?.id;
  expect(['0800', '2234', '2235', '2555', '8000'].map((code) => find('AU', code))).toEqual([
    2, 2, 1, 2, 1,
  ]);
  expect([find('CA', 'K2P 2L8'), find('CA', 'M5C 1N7'), find('NZ', '2000')]).toEqual([
    3,
    undefined,
    undefined,
  ]);
  for (const text of ['20-2000', '1-2-3', '2000-', '20*'])
    expect(parsePostcodeRanges(text, 'AU')).toBeUndefined();
});
