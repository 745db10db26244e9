import { z } from 'zod';
import * as field from '#shared/contract/fields.ts';
import { SKU_TYPES } from '#shared/rules/allocation.ts';
import type { Day } from '#shared/rules/calendar.ts';
import { fold } from '#shared/rules/text.ts';
import { dayReader } from '#server/imports/dates.ts';
import type { Layout } from '#server/imports/importer.ts';
import { repeatGuard, rowsOf } from '#server/imports/sheet-row.ts';
import type { ClientScope } from '../organisations/index.ts';

export interface OpeningScope extends ClientScope {
  /** For rows that name no warehouse. Blank if there are several and none was chosen. */
  warehouse_name: string;
}

const cells = z.object({
  sku: field.code,
  warehouse_name: field.text(),
  location_name: field.code,
  on_hand: field.whole({ max: 1_000_000 }),
  sku_type: field.withDefault(field.choice(SKU_TYPES), 'unit'),
  lot_code: field.orEmpty(field.code),
});

export type OpeningEntry = z.output<typeof cells> & { row: number; expires_on: Day | null };

export const openingLayout: Layout<OpeningEntry, OpeningScope> = {
  name: 'Packhouse opening stock',
  columns: {
    sku: ['SKU'],
    location_name: ['Location'],
    on_hand: ['Quantity', 'Qty', 'On Hand'],
    sku_type: ['Type', 'SKU Type', 'UOM', 'Unit of Measure'],
    lot_code: [
      'Lot',
      'Lot Number',
      'Lot No',
      'Lot Code',
      'Batch',
      'Batch Number',
      'Batch No',
      'Batch Code',
    ],
    expires_on: ['Expiry', 'Expiry Date', 'Expires', 'Expiration Date', 'Best Before', 'Use By'],
    warehouse_name: ['Warehouse'],
  },
  extraColumns: {
    organisation_name: ['Organisation'],
    name: ['Product Name'],
    allocated: ['Allocated'],
    available: ['Available'],
  },
  required: ['sku', 'location_name', 'on_hand'],
  unsafeToIgnore:
    /\b(lots?|batch|exp\w*|bb[de]?|best|use by|uom|units?|packs?|cartons?|cases?|pallets?|status)\b/i,
  read(all, scope) {
    const rows = rowsOf(scope.organisation_name, 'organisation_name', all);
    const expiryOf = dayReader(rows, 'expires_on');
    const isFirst = repeatGuard();
    const expiries = new Map<string, Day | null>();
    return rows.flatMap((row) => {
      const expires_on = expiryOf(row);
      const values = row.parse(cells, {
        ...Object.fromEntries(
          ['sku', 'location_name', 'sku_type', 'lot_code'].map((name) => [name, row.text(name)]),
        ),
        warehouse_name: row.text('warehouse_name') || scope.warehouse_name,
        on_hand: row.numeral('on_hand'),
      });
      if (!values || expires_on === undefined) return [];
      const lot = `${fold(values.sku)}\n${fold(values.lot_code)}`;
      if (values.lot_code && expiries.has(lot) && expiries.get(lot) !== expires_on) {
        row.refuse('expires_on', `An earlier row gives lot ${values.lot_code} another expiry`);
      }
      expiries.set(lot, expires_on);
      const place = [
        lot,
        fold(values.warehouse_name),
        fold(values.location_name),
        values.sku_type,
      ].join('\n');
      return isFirst(row, 'sku', place) ? [{ ...values, expires_on, row: row.number }] : [];
    });
  },
};
