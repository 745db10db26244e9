import { api } from '#shared/api/index.ts';
import { fakePrinter } from '../support/network.ts';
import { field, menuItem } from '../support/screen.ts';
import { ORDER_HEADINGS, TO_FITZROY } from '../support/site.ts';
import { fileOf, withWindow, type BenchOptions } from './bench-site.ts';
import { report, spread, timed } from './measure.ts';

const call = (page, { route }, input) =>
  page.evaluate(async (request) => (await packhouse.invoke('api:call', request)).value, {
    route,
    input,
  });

/** In the page: from a scan until the frame after `selector` holds `text`. */
function untilShown(page, code: string, selector: string, text: string): Promise<number> {
  return page.evaluate(
    async ([scan, where, wanted]) => {
      const start = performance.now();
      const input = document.querySelector('.scan-input');
      Object.assign(input, { value: scan }).dispatchEvent(
        new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }),
      );
      while (!document.querySelector(where)?.textContent.includes(wanted))
        await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    },
    [code, selector, text],
  );
}

async function readyOrders(page, count: number) {
  const orders = [];
  while (orders.length < count) {
    const wanted = {
      statuses: ['ready'],
      // An order that goes abroad has papers too.
      country: 'AU',
      on_hold: false,
      per_page: Math.min(600, count - orders.length),
      after_id: orders.at(-1)?.id,
    };
    const { bookings } = await call(page, api.orders.list, wanted);
    if (bookings.length === 0) throw new Error('The sample has too few ready orders.');
    orders.push(...bookings);
  }
  return orders;
}

async function packing(page, packs: number) {
  const printer = await fakePrinter();
  await page.evaluate(
    (printer_port) =>
      packhouse.invoke('workstation:save', { printer_host: '127.0.0.1', printer_port }),
    printer.port,
  );
  await menuItem(page, 'Packing').click();
  await field(page, 'Scan').waitFor();
  const [orders, items, labels] = [[], [], []];
  for (const { reference } of await readyOrders(page, packs)) {
    const { lines } = (await call(page, api.packing.open, { code: reference })).job;
    orders.push(await untilShown(page, reference, '.scan-prompt', `Opened ${reference}`));
    for (const { barcode, name, quantity } of lines)
      for (let count = 1; count <= quantity; count += 1)
        items.push(
          await untilShown(
            page,
            barcode,
            '.scan-prompt output',
            `${name}: ${count} of ${quantity}`,
          ),
        );
    labels.push(
      await untilShown(page, 'BOX-L', '.scan-prompt', `${reference} is dispatched`).then(
        async (shown) => shown + (await timed(() => printed(printer, labels.length + 1))),
      ),
    );
  }
  await printer.close();
  return { orders, items, labels };
}

async function picking(page) {
  const [{ id: trolley_id }] = (await call(page, api.batches.filters, {})).filters.trolleys;
  for (const { id } of (await call(page, api.batches.list, {})).batches)
    await call(page, api.batches.update, { id, status: 'cancelled' });
  const { trolley } = await call(page, api.trolleys.duplicate, { warehouse_id: 1, id: trolley_id });
  const planning = await timed(() => call(page, api.batches.plan, { trolley_id }));
  const [{ booking_ids }] = (await call(page, api.batches.plan, { trolley_id, max_batches: 1 }))
    .batches;
  const { batch } = await call(page, api.batches.create, { booking_ids, trolley_id: trolley.id });
  await menuItem(page, 'Picking').click();
  await page.getByRole('heading', { name: 'Scan a trolley' }).waitFor();
  await untilShown(page, trolley.name, '.scan-prompt h2', 'Go to');

  const [shelves, slots] = [[], []];
  const { tasks } = (await call(page, api.picking.run, { id: batch.id })).run;
  for (const { location_name, sku, quantity, slot_name, reference } of tasks) {
    shelves.push(
      await untilShown(page, location_name, '.scan-prompt output', `At ${location_name}`),
    );
    for (let taken = 1; taken <= quantity; taken += 1)
      shelves.push(await untilShown(page, sku, '.scan-prompt output', `${taken} of ${quantity}`));
    slots.push(await untilShown(page, slot_name, '.scan-prompt output', reference));
  }
  report('Auto-batch 1,000 waiting orders, through the API', `${planning.toFixed(0)} ms`);
  report('Picking: scan a location or an item, to feedback', spread(shelves));
  report('Picking: scan the slot, to the next stop', spread(slots));
}

async function printed(printer, count: number) {
  while (printer.jobs.length < count) await new Promise((resolve) => setTimeout(resolve, 1));
}

/** The floor's screens, a scan at a time. */
export function benchWindow({ size = 10_000 }: BenchOptions) {
  return withWindow(size, async (page) => {
    const { orders, items, labels } = await packing(page, 40);
    report('Scan an order, to its items on screen', spread(orders));
    report('Scan an item, to feedback', spread(items));
    report('Last scan, to feedback and label bytes at the printer', spread(labels));
    await picking(page);
  });
}

/** What the page holds after collecting its garbage, and what the system says that its process holds. */
async function memoryOf(page, app) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devTools.send('Runtime.getHeapUsage');
  const processes = await app.evaluate((electron) => electron.app.getAppMetrics());
  const resident = (type) =>
    (processes.find((each) => each.type === type).memory.workingSetSize / 1024).toFixed(0);
  return `heap ${(usedSize / 2 ** 20).toFixed(1)}, window ${resident('Tab')}, main ${resident('Browser')} MiB`;
}

/** Of two lines each. */
async function addOrders(page, count: number) {
  const { items } = await call(page, api.products.list, { company_ids: [1] });
  for (const { id } of items)
    await call(page, api.stock.add, { id, location_id: 1, quantity: count });
  const file = fileOf(
    ORDER_HEADINGS,
    2 * count,
    (line) => `B${Math.floor(line / 2)},${items[line % items.length].sku},1,${TO_FITZROY}`,
  );
  const { job_uid } = await call(page, api.orders.upload, {
    id: 1,
    file: { ...file, bytes: new Uint8Array(file.bytes) },
  });
  while ((await call(page, api.platform.jobStatus, { job_uid })).status !== 'completed')
    await page.waitForTimeout(100);
}

export function benchMemory({ size: packs = 2000 }: BenchOptions) {
  return withWindow(200, async (page, app) => {
    await addOrders(page, packs);
    await packing(page, packs / 10);
    report(`After ${packs / 10} packs`, await memoryOf(page, app));
    await packing(page, packs - packs / 10);
    report(`After ${packs} packs`, await memoryOf(page, app));
  });
}
