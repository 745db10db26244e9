import { api } from '#shared/api/index.ts';
import { besideScans, fileOf, importAll, withServer, type BenchOptions } from './bench-site.ts';
import { repeat } from './measure.ts';

export function benchStock(options: BenchOptions) {
  const size = options.size ?? 10_000;
  return withServer(options, async (admin) => {
    const time = await besideScans(admin);
    const { id: location_id } = (
      await admin(api.locations.create, { warehouse_id: 1, name: 'CAGE' })
    ).location;
    await importAll(
      admin,
      api.products.upload,
      1,
      size,
      fileOf('SKU,Name', size, (index) => `S-${index},Item ${index}`),
    );
    const opening = fileOf('SKU,Location,Quantity', size, (index) => `S-${index},CAGE,50`);
    await time(
      `Check and import ${size} rows of opening stock`,
      importAll(admin, api.stock.upload, 1, size, opening),
    );

    const sheet = admin(api.stock.checks.sheet, { location_id });
    await time(`Open a stock check of ${size} lines`, sheet);
    const { lines } = await sheet;
    const counts = lines.map(({ item_id, on_hand }) => ({
      item_id,
      location_id,
      expected: on_hand,
      counted: on_hand - 1,
    }));
    await time(
      'Post it, with every line different',
      admin(api.stock.checks.post, { reason: 'Bench', lines: counts }),
    );

    await repeat('25 balances', 100, () => admin(api.stock.list, {}));
    await repeat('Move stock', 200, (index) => {
      const { id, item_id } = lines[index % size];
      return admin(api.stock.move, { id: item_id, balance_id: id, location_id: 1, quantity: 1 });
    });
  });
}
