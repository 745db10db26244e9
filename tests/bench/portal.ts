import { api } from '#shared/api/index.ts';
import { signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { portalUser } from '../support/portal.ts';
import { ORDER_HEADINGS, TO_FITZROY } from '../support/site.ts';
import { fileOf, importAll, withSample, type BenchOptions } from './bench-site.ts';
import { repeat, report } from './measure.ts';

const { portal } = api;

/** The added orders stay open, which is the most work for the overview. */
export function benchPortal(options: BenchOptions) {
  const size = options.size ?? 100_000;
  return withSample(200, options, async (args) => {
    const server = await serve(args);
    try {
      const url = () => server.url;
      const admin = await signedIn(url);
      const user = await portalUser({ url, admin }, 1, 'admin');
      const orders = fileOf(
        ORDER_HEADINGS,
        size,
        (index) => `B-${index},TEA-${101 + (index % 20)},1,${TO_FITZROY}`,
      );
      await importAll(admin, api.orders.upload, 1, size, orders);

      report(`The portal of a client with ${size} more orders`, '');
      await repeat('  overview', 20, () => user(portal.overview.general, {}));
      await repeat('  order list', 20, () => user(portal.orders.list, {}));
      await repeat('  product list', 20, () => user(portal.products.list, {}));
      await repeat('  a year of analytics', 10, () => user(portal.analytics, { days: 365 }));
    } finally {
      await server.stop();
    }
  });
}
