import { api } from '#shared/api/index.ts';
import { launch } from '../support/desktop.ts';
import { fakePrinter } from '../support/network.ts';
import { button, field, menuItem, signIn } from '../support/screen.ts';
import { withSample, type BenchOptions } from './bench-site.ts';
import { report, spread, timed } from './measure.ts';

const call = (page, { route }, input) =>
  page.evaluate(async (request) => (await packhouse.invoke('api:call', request)).value, {
    route,
    input,
  });

/** In the page: from an action until the frame after `selector` holds `text`. */
function untilShown(
  page,
  action: { scan?: string; menu?: string },
  selector: string,
  text: string,
): Promise<number> {
  return page.evaluate(
    async ([{ scan, menu }, where, wanted]) => {
      const start = performance.now();
      const input = document.querySelector('.scan-input');
      if (scan)
        Object.assign(input, { value: scan }).dispatchEvent(
          new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }),
        );
      else
        [...document.querySelectorAll('.side-menu [role=menuitem]')]
          .find((item) => item.textContent === menu)
          .click();
      while (!document.querySelector(where)?.textContent.includes(wanted))
        await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    },
    [action, selector, text],
  );
}

async function screens(page) {
  const shownBy = { SKU: 'OUT-101', Invoices: 'INV-', Organisations: 'accounts@', Orders: 'PH0' };
  const samples = Object.fromEntries(Object.keys(shownBy).map((menu) => [menu, []]));
  for (let round = 0; round < 10; round += 1) {
    for (const [menu, text] of Object.entries(shownBy))
      samples[menu].push(await untilShown(page, { menu }, '.content', text));
  }
  for (const [menu, times] of Object.entries(samples)) report(`Open ${menu}`, spread(times));
}

async function packing(page) {
  const printer = await fakePrinter();
  await page.evaluate(
    (printer_port) =>
      packhouse.invoke('workstation:save', { printer_host: '127.0.0.1', printer_port }),
    printer.port,
  );
  await menuItem(page, 'Packing').click();
  await field(page, 'Scan').waitFor();
  const [orders, items, labels] = [[], [], []];
  for (const { reference } of (
    await call(page, api.orders.list, { statuses: ['ready'], per_page: 40 })
  ).bookings) {
    const { lines } = (await call(page, api.packing.open, { code: reference })).job;
    orders.push(await untilShown(page, { scan: reference }, '.scan-prompt', `Opened ${reference}`));
    for (const { barcode, name, quantity } of lines)
      for (let count = 1; count <= quantity; count += 1)
        items.push(
          await untilShown(
            page,
            { scan: barcode },
            '.scan-prompt output',
            `${name}: ${count} of ${quantity}`,
          ),
        );
    labels.push(
      await untilShown(page, { scan: 'BOX-L' }, '.scan-prompt', `${reference} is dispatched`).then(
        async (shown) => shown + (await timed(() => printed(printer, labels.length + 1))),
      ),
    );
  }
  await printer.close();
  report('Scan an order, to its items on screen', spread(orders));
  report('Scan an item, to feedback', spread(items));
  report('Last scan, to feedback and label bytes at the printer', spread(labels));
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
  await untilShown(page, { scan: trolley.name }, '.scan-prompt h2', 'Go to');

  const [shelves, slots] = [[], []];
  const { tasks } = (await call(page, api.picking.run, { id: batch.id })).run;
  for (const { location_name, sku, quantity, slot_name, reference } of tasks) {
    shelves.push(
      await untilShown(page, { scan: location_name }, '.scan-prompt output', `At ${location_name}`),
    );
    for (let taken = 1; taken <= quantity; taken += 1)
      shelves.push(
        await untilShown(page, { scan: sku }, '.scan-prompt output', `${taken} of ${quantity}`),
      );
    slots.push(await untilShown(page, { scan: slot_name }, '.scan-prompt output', reference));
  }
  report('Auto-batch 1,000 waiting orders, through the API', `${planning.toFixed(0)} ms`);
  report('Picking: scan a location or an item, to feedback', spread(shelves));
  report('Picking: scan the slot, to the next stop', spread(slots));
}

async function printed(printer, count: number) {
  while (printer.jobs.length < count) await new Promise((resolve) => setTimeout(resolve, 1));
}

export function benchWindow({ size = 10_000 }: BenchOptions) {
  return withSample(size, {}, async (_args, home) => {
    const launches = [];
    for (let run = 0; run < 5; run += 1) {
      let desktop;
      launches.push(
        await timed(async () => button((desktop = await launch(home)).page, 'Sign In').waitFor()),
      );
      await desktop.close();
    }
    report('Launch to the sign-in form, under Playwright', spread(launches));
    const { page, close } = await launch(home);
    try {
      await signIn(page);
      await screens(page);
      await packing(page);
      await picking(page);
    } finally {
      await close();
    }
  });
}
