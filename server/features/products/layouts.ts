import { z } from 'zod';
import { itemFields } from '#shared/api/products.ts';
import { barcodeKey } from '#shared/rules/barcodes.ts';
import { fold, joined } from '#shared/rules/text.ts';
import type { Layout } from '#server/imports/importer.ts';
import type { SheetRow } from '#server/imports/sheet-row.ts';

const product = z.object(itemFields);

export interface ProductEntry {
  row: number;
  values: z.output<typeof product>;
}

/** Parses each row's values, and refuses a SKU or barcode that an earlier row has. */
function entriesOf(rows: readonly (readonly [SheetRow, Record<string, string>])[]): ProductEntry[] {
  const firstRows = new Map<string, number>();
  const isFirst = (row: SheetRow, field: string, key: string): boolean => {
    const first = firstRows.get(`${field} ${key}`);
    if (first === undefined) firstRows.set(`${field} ${key}`, row.number);
    else row.refuse(field, `Row ${first} has this too`);
    return first === undefined;
  };
  return rows.flatMap(([row, cells]) => {
    const values = row.parse(product, cells);
    if (!values || !isFirst(row, 'sku', fold(values.sku))) return [];
    if (values.barcode && !isFirst(row, 'barcode', barcodeKey(values.barcode))) return [];
    return [{ row: row.number, values }];
  });
}

export const templateLayout: Layout<ProductEntry, unknown> = {
  name: 'Packhouse products',
  columns: {
    sku: ['SKU', 'SKU Code', 'Product Code'],
    name: ['Name', 'Product Name', 'Title'],
    barcode: ['Barcode', 'EAN', 'UPC', 'GTIN'],
    weight: ['Weight (g)', 'Weight (grams)', 'Grams'],
    length: ['Length (mm)'],
    width: ['Width (mm)'],
    height: ['Height (mm)'],
  },
  extraColumns: {
    weight_kg: ['Weight (kg)'],
    length_cm: ['Length (cm)'],
    width_cm: ['Width (cm)'],
    height_cm: ['Height (cm)'],
  },
  required: ['sku', 'name'],
  ruledOutBy: ['Address', 'Address 1', 'Suburb', 'Postcode'],
  read: (rows) =>
    entriesOf(
      rows.map((row) => [
        row,
        {
          sku: row.text('sku'),
          name: row.text('name'),
          barcode: row.text('barcode'),
          weight: row.measure('weight', 'weight_kg', 3),
          length: row.measure('length', 'length_cm', 1),
          width: row.measure('width', 'width_cm', 1),
          height: row.measure('height', 'height_cm', 1),
        },
      ]),
    ),
};

/** Shopify guards codes that look like numbers with an apostrophe. */
export function shopifyCode(row: SheetRow, field: string): string {
  return row.text(field).replace(/^'/, '');
}

/** Shopify converts from ounces, so its grams have fractions. Zero means never weighed. */
function shopifyGrams(row: SheetRow): string {
  const grams = row.numeral('weight');
  return /^\d+(\.\d+)?$/.test(grams) ? String(Math.round(Number(grams)) || '') : grams;
}

function shopifyVariant(row: SheetRow, title: string): Record<string, string> {
  const options = ['option_1', 'option_2', 'option_3']
    .map((field) => row.text(field))
    .filter((option) => option !== '' && fold(option) !== 'default title');
  let sku = shopifyCode(row, 'sku');
  if (sku === '') {
    sku = fold(joined([row.text('handle'), ...options], '-')).replace(/[\s/]+/g, '-');
    row.note('sku', `There is no SKU, so this product is given the SKU "${sku}"`);
  }
  return {
    sku,
    // Spelled as Shopify's orders spell it, since a line with no SKU is matched by name.
    name: title && joined([title, options.join(' / ')], ' - '),
    barcode: shopifyCode(row, 'barcode'),
    weight: shopifyGrams(row),
  };
}

export const shopifyLayout: Layout<ProductEntry, unknown> = {
  name: 'Shopify products',
  isForeign: true,
  columns: {
    handle: ['Handle', 'URL handle'],
    name: ['Title'],
    sku: ['Variant SKU', 'SKU'],
    barcode: ['Variant Barcode', 'Barcode'],
    weight: ['Variant Grams', 'Weight value (grams)'],
    price: ['Variant Price', 'Price'],
    is_shipped: ['Variant Requires Shipping', 'Requires shipping'],
    option_1: ['Option1 Value'],
    option_2: ['Option2 Value'],
    option_3: ['Option3 Value'],
  },
  required: ['handle', 'name', 'sku'],
  read(rows) {
    // Only a product's first row has its title.
    const titled = rows.filter((row) => row.text('name') !== '');
    const titles = new Map(titled.map((row) => [fold(row.text('handle')), row.text('name')]));
    const variants = rows.filter((row) => {
      const isExtraImage = ['name', 'sku', 'option_1', 'price'].every(
        (field) => row.text(field) === '',
      );
      const isDigital = fold(row.text('is_shipped')) === 'false';
      if (isDigital) row.note('is_shipped', 'Left out: this product is not shipped');
      return !isExtraImage && !isDigital;
    });
    return entriesOf(
      variants.map((row) => [
        row,
        shopifyVariant(row, row.text('name') || (titles.get(fold(row.text('handle'))) ?? '')),
      ]),
    );
  },
};
