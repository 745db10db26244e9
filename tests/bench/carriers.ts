import { api } from '#shared/api/index.ts';
import { asZpl } from '../../main/printing/convert.ts';
import { signedIn } from '../support/caller.ts';
import { connectCarrier, STAND_INS } from '../support/carriers.ts';
import { serve } from '../support/cli.ts';
import { addDesk } from '../support/orders.ts';
import { addSite } from '../support/site.ts';
import { besideScans, withSample, type BenchOptions } from './bench-site.ts';
import { repeat } from './measure.ts';

const RUNS = 40;

/** The stand-ins answer at once, so these are Packhouse's own share of the wait. */
async function timePacks(admin, kind, standIn) {
  const site = await addSite(admin);
  await connectCarrier(admin, site.warehouse_id, kind, standIn);
  const desk = await addDesk(site);
  const ids = [];
  while (ids.length < RUNS) ids.push(await desk.place({ MUG: 1 }, { shipping_method: 'Express' }));
  const pack = { scans: ['MUG'], parcel_material_id: site.carton.id };
  await repeat(`${kind}: last scan to a bought label`, RUNS, (index) =>
    admin(api.packing.finish, { ...pack, id: ids[index] }),
  );
  await repeat(`${kind}: that label as ZPL`, RUNS, async (index) =>
    asZpl(await admin(api.shipments.label, { id: ids[index] }), 203, AbortSignal.timeout(60_000)),
  );
}

export function benchCarriers(options: BenchOptions) {
  return withSample(options.size ?? 12_000, options, async (args) => {
    const server = await serve([...args, '--allow-private-network']);
    const admin = await signedIn(() => server.url);
    const [{ id: shipper_id, parcel_count }] = (await admin(api.manifests.waiting, {})).shippers;
    await repeat(`Count ${parcel_count} unmanifested parcels`, RUNS, () =>
      admin(api.manifests.waiting, {}),
    );
    const time = await besideScans(admin);
    const making = admin(api.manifests.create, { shipper_id });
    await time('Manifest them', making);
    const [largest] = (await making).eparcel_manifests.toReversed();
    await time(
      `Draw a manifest of ${largest.parcel_count}`,
      admin(api.manifests.pdf, { shipper_id, id: largest.id }),
    );

    for (const [kind, start] of Object.entries(STAND_INS)) {
      const standIn = await start();
      await timePacks(admin, kind, standIn);
      await standIn.close();
    }
    await server.stop();
  });
}
