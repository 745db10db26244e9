import { api } from '#shared/api/index.ts';
import { signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { ORDER_HEADINGS, TO_FITZROY } from '../support/site.ts';
import { fileOf, importAll, withSample, type BenchOptions } from './bench-site.ts';
import { peakMegabytes, report, timed } from './measure.ts';

const SIZES = [1000, 20_000, 190_000];

/** Each on a server of its own, so that the peak is its own. */
async function alone(args: string[], what: string, work) {
  const server = await serve(args);
  try {
    const admin = await signedIn(() => server.url);
    const seconds = (await timed(() => work(admin))) / 1000;
    report(what, `${seconds.toFixed(2)} s, ${peakMegabytes(server.pid)} MiB at its peak`);
  } finally {
    await server.stop();
  }
}

/** How time and memory grow with a file, up to nearly the most rows that one may have. */
export async function benchBulk(options: BenchOptions) {
  for (const size of SIZES)
    await withSample(20, options, async (args) => {
      let skus;
      await alone(args, 'Add stock', async (admin) => {
        const { items } = await admin(api.products.list, { company_ids: [1] });
        skus = items.map(({ sku }) => sku);
        for (const { id } of items)
          await admin(api.stock.add, { id, location_id: 1, quantity: size });
      });
      const orders = fileOf(
        ORDER_HEADINGS,
        size,
        (index) => `B${index},${skus[index % skus.length]},1,${TO_FITZROY}`,
      );
      await alone(args, `Import ${size} orders`, (admin) =>
        importAll(admin, api.orders.upload, 1, size, orders),
      );
      for (const format of ['csv', 'xlsx'])
        await alone(args, `Export them as ${format}`, (admin) =>
          admin.exported(api.orders.list, {}, format),
        );
    });
}
