import { z } from 'zod';
import { api } from '#shared/api/index.ts';
import { weightBreakFields } from '#shared/api/shipper-prices.ts';
import * as field from '#shared/contract/fields.ts';
import { formatDecimal, parseDecimal, scale } from '#shared/rules/decimal.ts';
import { RATE_PLACES, removePercent, type BasisPoints, type Rate } from '#shared/rules/money.ts';
import { counted, fold } from '#shared/rules/text.ts';
import { postcodesProblem } from '#shared/rules/zones.ts';
import { invalidField } from '#server/core/refusal.ts';
import type { Layout } from '#server/imports/importer.ts';
import { repeatGuard, type SheetRow } from '#server/imports/sheet-row.ts';

export const MAX_CARD_ROWS = 10_000;
const LIGHTEST_CARD_GRAMS = 50;

export interface CardScope {
  shipper_id: number;
  home_country: string;
  /** The GST that the card's domestic costs include. */
  gst_rate: BasisPoints;
  /** By folded name, for the zones that the shipper has already. */
  zone_countries: [string, string][];
}

export interface CardZone {
  name: string;
  country_iso2: string;
  /** Blank leaves a known zone's postcodes as they are. */
  postcodes: string;
}

export interface CardPrice {
  row: number;
  service: string;
  /** Only a zone's first row carries the postcodes, which can be very long. */
  zone: CardZone;
  max_weight: number;
  cost: Rate;
  cost_per_kg: Rate;
}

const zoneFields = api.shippers.zones.create.input.shape;
const cells = z.object({
  service: api.shippers.services.create.input.shape.name,
  zone: zoneFields.name,
  country: field.orEmpty(field.country),
  postcodes: zoneFields.postcodes,
  cost: weightBreakFields.cost,
  cost_per_kg: weightBreakFields.cost_per_kg,
});
type Line = z.output<typeof cells> & { row: SheetRow; max_weight: number };

/** A workbook's formulas give more decimals than a rate keeps. */
function rateIn(row: SheetRow, column: string): string {
  const numeral = row.numeral(column);
  const [longer] = /^\d+\.\d{5}(?=\d*$)/.exec(numeral) ?? [];
  return longer
    ? formatDecimal(scale(parseDecimal(longer, RATE_PLACES + 1) ?? 0, 1, 10), RATE_PLACES)
    : numeral;
}

function lineOf(row: SheetRow, weight: field.NumberField): Line[] {
  const cost_per_kg = rateIn(row, 'cost_per_kg');
  const values = row.parse(cells, {
    ...Object.fromEntries(
      ['service', 'zone', 'country', 'postcodes'].map((name) => [name, row.text(name)]),
    ),
    cost: rateIn(row, 'cost') || (Number(cost_per_kg) > 0 ? '0' : ''),
    cost_per_kg,
  });
  const limit = row.parse(z.object({ max_weight: weight }), {
    max_weight: row.numeral('max_weight'),
  });
  if (values?.cost === 0 && values.cost_per_kg === 0)
    row.note('cost', 'This parcel would be carried for nothing');
  return values && limit ? [{ ...values, ...limit, row }] : [];
}

/** The one value that a zone's rows give for a column. Any of them may leave it blank. */
function agreed(lines: readonly Line[], column: 'country' | 'postcodes'): Line | undefined {
  const [first, ...others] = lines.filter((line) => line[column] !== '');
  for (const { row } of others.filter((line) => line[column] !== first?.[column])) {
    row.refuse(
      column,
      `Row ${first?.row.number} says otherwise of this zone. Give all of a zone's ${column === 'country' ? 'rows one country' : 'postcodes in one cell'}`,
    );
  }
  return first;
}

function pricesOfZone(key: string, lines: readonly Line[], scope: CardScope): CardPrice[] {
  const known = scope.zone_countries.find(([name]) => name === key)?.[1];
  const country_iso2 = agreed(lines, 'country')?.country ?? known ?? scope.home_country;
  const listing = agreed(lines, 'postcodes');
  const problem = postcodesProblem(listing?.postcodes ?? '', country_iso2);
  if (problem) listing?.row.refuse('postcodes', problem);

  // International freight is GST-free, so a card has none in it to take out.
  const gst = country_iso2 === scope.home_country ? scope.gst_rate : 0;
  const withoutGst = (cost: Rate): Rate => removePercent(cost, gst);
  return lines.map(({ row, service, zone, max_weight, cost, cost_per_kg }, index) => ({
    row: row.number,
    service,
    zone: { name: zone, country_iso2, postcodes: index === 0 ? (listing?.postcodes ?? '') : '' },
    max_weight,
    cost: withoutGst(cost),
    cost_per_kg: withoutGst(cost_per_kg),
  }));
}

function layoutIn(unit: 'g' | 'kg', weight: field.NumberField): Layout<CardPrice, CardScope> {
  return {
    name: `Rate card in ${unit}`,
    columns: {
      service: ['Service', 'Service Name', 'Product'],
      zone: ['Zone', 'Zone Name', 'Destination Zone'],
      country: ['Country'],
      postcodes: ['Postcodes', 'Postcode', 'Postcode Ranges'],
      max_weight: [
        `Up To Weight (${unit})`,
        `Up To (${unit})`,
        `Max Weight (${unit})`,
        `Weight (${unit})`,
      ],
      cost: ['Cost', 'Price', 'Rate', 'Base Cost', 'Base Rate', 'Basic Charge'],
      cost_per_kg: ['Cost Per Kg', 'Per Kg', 'Price Per Kg', 'Rate Per Kg'],
    },
    required: ['service', 'zone', 'max_weight', 'cost'],
    unsafeToIgnore:
      /kg|kilo|weight|gst|minimum|origin|from|post ?code|zip|countr|currency|levy|surcharge/i,
    read(rows, scope) {
      if (rows.length > MAX_CARD_ROWS)
        throw invalidField(
          'file',
          `A rate card has at most ${counted(MAX_CARD_ROWS, 'row')}. Upload its services apart`,
        );
      const isFirst = repeatGuard();
      const lines = rows
        .flatMap((row) => lineOf(row, weight))
        .filter(({ row, service, zone, max_weight }) =>
          isFirst(row, 'max_weight', JSON.stringify([fold(service), fold(zone), max_weight])),
        );
      if (unit === 'g' && lines.every(({ max_weight }) => max_weight < LIGHTEST_CARD_GRAMS))
        lines[0]?.row.refuse(
          'max_weight',
          'These weights look like kilograms. Head the column "Up To Weight (kg)"',
        );
      return [...Map.groupBy(lines, ({ zone }) => fold(zone))]
        .flatMap(([key, ofZone]) => pricesOfZone(key, ofZone, scope))
        .toSorted((a, b) => a.row - b.row);
    },
  };
}

export const cardLayouts = [
  layoutIn('g', field.grams),
  layoutIn('kg', field.decimal(3, { min: 0.001, max: 10_000 })),
] as const;
