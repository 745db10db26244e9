import { api } from '#shared/api/index.ts';
import { connect } from '#server/db/open.ts';
import { signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { ABN, addCharges } from '../support/invoices.ts';
import { withSample, type BenchOptions } from './bench-site.ts';
import { repeat, report, timed } from './measure.ts';

const SECTIONS = ['admin', 'picking', 'packing', 'shipping'];
const SAMPLE_ORDERS = 200;

export function benchInvoices(options: BenchOptions) {
  return withSample(SAMPLE_ORDERS, options, async (args) => {
    const database = await connect(options.postgres ? { url: args[1] } : { folder: args[1] });
    const server = await serve(args);
    try {
      const admin = await signedIn(() => server.url);
      await admin(api.settings.update, { abn: ABN });
      for (const size of [50, options.size ?? 50_000]) {
        const { organisation } = await admin(api.organisations.create, {
          name: `Client of ${size}`,
        });
        await addCharges(database, size, (index) => ({
          organisation_id: organisation.id,
          warehouse_id: 1,
          booking_id: 1 + (index % SAMPLE_ORDERS),
          section: SECTIONS[index % SECTIONS.length],
          title: `Rate ${index % 12}`,
        }));
        const period = { id: organisation.id, start_date: '2026-03-01', end_date: '2026-03-31' };
        const { id } = (await admin(api.invoices.generate, period)).invoice;
        const ms = await timed(() => admin(api.invoices.publishOwn, { id }));
        report(`Publish an invoice of ${size} lines`, `${ms.toFixed(0)} ms`);
        await repeat('  open it', 300, () => admin(api.invoices.show, { id }));
        await repeat("  a page of one title's lines", 300, () =>
          admin(api.charges.ofInvoice, { id, section: 'shipping', title: 'Rate 3' }),
        );
        await repeat('  a page of all its lines', 50, () => admin(api.charges.ofInvoice, { id }));
      }
    } finally {
      await server.stop();
      await database.close();
    }
  });
}
