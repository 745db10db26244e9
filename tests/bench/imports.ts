import { api } from '#shared/api/index.ts';
import { ORDER_HEADINGS } from '../support/site.ts';
import { besideScans, fileOf, importAll, withServer, type BenchOptions } from './bench-site.ts';

const STOCKED_SKUS = 500;

export function benchImports(options: BenchOptions) {
  const size = options.size ?? 10_000;
  return withServer(options, async (admin) => {
    const time = await besideScans(admin);
    const count = 5 * size;
    const products = fileOf(
      'SKU,Name,Barcode,Weight (g)',
      count,
      (index) =>
        `B-${String(index).padStart(6, '0')},Bench item ${index},${4e12 + index},${50 + (index % 400)}`,
    );
    await time(
      `Check and import ${count} products`,
      importAll(admin, api.products.upload, 1, count, products),
    );
    for (const format of ['csv', 'xlsx'] as const)
      await time(
        `Export them as ${format}`,
        admin.exported(api.products.list, { company_ids: [1] }, format),
      );

    const { items } = await admin(api.products.list, { company_ids: [1], per_page: STOCKED_SKUS });
    for (const { id } of items) await admin(api.stock.add, { id, location_id: 1, quantity: size });
    const orders = fileOf(
      ORDER_HEADINGS,
      3 * size,
      (index) =>
        `B${Math.floor(index / 3)},${items[(index * 37) % items.length].sku},${1 + (index % 3)},Shop ${Math.floor(index / 3)},4 High Street,Fitzroy,VIC,3065,AU,`,
    );
    await time(
      `Check, import and allocate ${size} orders of 3 lines`,
      importAll(admin, api.orders.upload, 1, size, orders),
    );
  });
}
