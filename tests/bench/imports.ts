import { api } from '#shared/api/index.ts';
import { csv, signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { ORDER_HEADINGS } from '../support/site.ts';
import { withSample, type BenchOptions } from './bench-site.ts';
import { meanwhile, report } from './measure.ts';

const STOCKED_SKUS = 500;

function fileOf(headings: string, count: number, row: (index: number) => string) {
  return csv([headings, ...Array.from({ length: count }, (_, index) => row(index))].join('\n'));
}

export function benchImports(options: BenchOptions) {
  const size = options.size ?? 10_000;
  return withSample(200, options, async (args) => {
    const server = await serve(args);
    try {
      const admin = await signedIn(() => server.url);
      const [{ reference }] = (await admin(api.orders.list, { statuses: ['ready'] })).bookings;

      async function upload(what: string, count: number, endpoint, file) {
        const work = admin(endpoint, { id: 1, file }).then(async ({ job_uid }) => {
          const { result } = await admin.finished(job_uid);
          if (result?.imported !== count) throw new Error(`Imported ${JSON.stringify(result)}`);
        });
        const { ms, probes } = await meanwhile(work, () =>
          admin(api.packing.open, { code: reference }),
        );
        report(
          `Check and import ${count} ${what}`,
          `${(ms / 1000).toFixed(1)} s, ${Math.round((1000 * count) / ms)} a second`,
        );
        report('  a scan meanwhile', probes);
      }

      const products = 5 * size;
      await upload(
        'products',
        products,
        api.products.upload,
        fileOf(
          'SKU,Name,Barcode,Weight (g)',
          products,
          (index) =>
            `B-${String(index).padStart(6, '0')},Bench item ${index},${4e12 + index},${50 + (index % 400)}`,
        ),
      );
      const { items } = await admin(api.products.list, {
        company_ids: [1],
        per_page: STOCKED_SKUS,
      });
      for (const { id } of items)
        await admin(api.stock.add, { id, location_id: 1, quantity: size });
      const line = (index: number) =>
        `B${Math.floor(index / 3)},${items[(index * 37) % items.length].sku},${1 + (index % 3)},Shop ${Math.floor(index / 3)},4 High Street,Fitzroy,VIC,3065,AU,`;
      await upload(
        'orders of 3 lines, allocated',
        size,
        api.orders.upload,
        fileOf(ORDER_HEADINGS, 3 * size, line),
      );
    } finally {
      await server.stop();
    }
  });
}
