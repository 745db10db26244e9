import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { api } from '#shared/api/index.ts';
import { startShopify } from '../stand-ins/shopify.ts';
import { startWooCommerce } from '../stand-ins/woocommerce.ts';
import { signedIn, type Caller } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { besideScans, withSample, type BenchOptions } from './bench-site.ts';

const SHOPS = { Shopify: startShopify, WooCommerce: startWooCommerce };
const SKUS = 500;

const skuOf = (index: number) => `SHOP-${index % SKUS}`;

/** The shop has a thread of its own, so that its work is not timed as a scan's. */
async function keepShop({ name, size }) {
  const clock = { now: new Date(Date.now() - 3_600_000) };
  const shop = await SHOPS[name](() => clock.now ?? new Date());
  for (let index = 0; index < SKUS; index += 1) shop.addProduct(skuOf(index), { grams: 100 });
  for (let index = 0; index < size; index += 1) {
    const lines = [0, 1, 2].map((line) => [skuOf(index * 37 + line), 1 + line]);
    const placedAt = new Date(clock.now.getTime() - (size - index) * 1000);
    shop.addOrder(Object.fromEntries(lines), { placedAt });
  }
  clock.now = undefined;
  // Shopify's own limit would be all that was measured.
  if (shop.bucket) Object.assign(shop.bucket, { maximumAvailable: 1e9, currentlyAvailable: 1e9 });
  parentPort.postMessage(shop.fields);
}

if (!isMainThread) await keepShop(workerData);

async function firstSync(admin: Caller, fields: object, size: number) {
  const { app_integration } = await admin(api.integrations.create, {
    ...fields,
    orders_from: '2020-01-01',
  });
  const { id, organisation_id } = app_integration;
  while (!(await admin(api.integrations.show, { id })).app_integration.reviewed_at)
    await setTimeout(100);
  const { pagination } = await admin(api.orders.list, {
    company_ids: [organisation_id],
    statuses: ['ready'],
  });
  if (pagination.total_count !== size) throw new Error(`Took ${pagination.total_count} orders`);
}

export function benchShops(options: BenchOptions) {
  const size = options.size ?? 5000;
  return withSample(200, options, async (args) => {
    const server = await serve([...args, '--allow-private-network']);
    try {
      const admin = await signedIn(() => server.url);
      const time = await besideScans(admin);
      await time('With nothing else to do', setTimeout(2000));
      for (const name of Object.keys(SHOPS)) {
        const organisation_id = (await admin(api.organisations.create, { name })).organisation.id;
        for (let index = 0; index < SKUS; index += 1) {
          const { item } = await admin(api.products.create, {
            organisation_id,
            sku: skuOf(index),
            name: skuOf(index),
          });
          await admin(api.stock.add, { id: item.id, location_id: 1, quantity: size });
        }
        const thread = new Worker(new URL(import.meta.url), { workerData: { name, size } });
        const [fields] = await once(thread, 'message');
        await time(
          `First sync of ${size} ${name} orders of 3 lines`,
          firstSync(admin, { ...fields, organisation_id }, size),
        ).finally(() => thread.terminate());
      }
    } finally {
      await server.stop();
    }
  });
}
