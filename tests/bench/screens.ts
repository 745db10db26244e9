import { api } from '#shared/api/index.ts';
import { signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { launch } from '../support/desktop.ts';
import { routesIn } from '../support/routes.ts';
import { signIn, visit } from '../support/screen.ts';
import { bareApp } from './bare/index.ts';
import { withAdmin, type BenchOptions } from './bench-site.ts';
import { report, spread } from './measure.ts';
import { fillLarge } from './multiply.ts';

const ROUNDS = 4;
const ELSEWHERE = '/admin/settings/profile';

/** From going to an address until the frame after it has its heading and no skeleton. */
function untilPainted(page, path: string, heading: string): Promise<number> {
  return page.evaluate(
    async ([to, wanted]) => {
      const before = document.querySelector('.content h1');
      const start = performance.now();
      history.pushState({ idx: history.state.idx + 1 }, '', to);
      dispatchEvent(new PopStateEvent('popstate'));
      const isThere = () => {
        const now = document.querySelector('.content h1');
        return (
          now !== before &&
          now?.textContent.includes(wanted) &&
          !document.querySelector('.content .ant-skeleton')
        );
      };
      while (!isThere()) await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    },
    [path, heading],
  );
}

async function leave(page) {
  await visit(page, ELSEWHERE);
  await page.getByRole('tab', { name: 'My Profile', selected: true }).waitFor();
  await page.waitForTimeout(50);
}

async function everyScreen(page, routes: Record<string, string>) {
  const screens = Object.entries(routes).filter(([path]) => path && !path.startsWith('settings'));
  const times = new Map(screens.map(([path]) => [path, []]));
  for (let round = 0; round < ROUNDS; round += 1)
    for (const [path, heading] of screens) {
      await leave(page);
      times.get(path).push(await untilPainted(page, `/admin/${path}`, heading));
    }
  const all = [...times.values()];
  report(
    `Open each of ${screens.length} screens for the first time`,
    spread(
      all.map(([first]) => first),
      0,
    ),
  );
  report(
    'Open them again',
    spread(
      all.flatMap((each) => each.slice(1)),
      0,
    ),
  );
  const slowest = [...times].toSorted((a, b) => Math.min(...b[1]) - Math.min(...a[1]));
  for (const [path, each] of slowest.slice(0, 10)) report(`  ${path}`, spread(each, 0));
}

/** In both apps, from a table of 25 rows to the frame that shows 600 others. Packhouse also has to fetch them. */
async function largePage(page, barePage, admin) {
  const [ours, plain] = [[], []];
  for (let number = 2; number < 10; number += 1) {
    const { bookings } = await admin(api.orders.list, { per_page: 600, page: number });
    const untilFirstRow = async ([rows, search]) => {
      const start = performance.now();
      if (window.showRows) window.showRows(rows);
      else {
        history.replaceState(history.state, '', search);
        dispatchEvent(new PopStateEvent('popstate'));
      }
      while (!document.querySelector(`[data-row-key="${rows[0].id}"]`))
        await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    };
    await leave(page);
    await untilPainted(page, '/admin/manage/orders', 'Orders');
    ours.push(
      await page.evaluate(untilFirstRow, [bookings.slice(0, 1), `?per_page=600&page=${number}`]),
    );
    await barePage.evaluate(untilFirstRow, [(await admin(api.orders.list, {})).bookings]);
    plain.push(await barePage.evaluate(untilFirstRow, [bookings]));
  }
  report('600 rows in a plain table', spread(plain, 0));
  report('600 rows in the order list', spread(ours, 0));
}

/** Jumps to the end of 'All' until it has every order, and then scrolls as a wheel would. */
async function scrollAll(page, total: number) {
  await leave(page);
  await untilPainted(page, '/admin/manage/orders?per_page=all', 'Orders');
  const { loads, frames } = await page.evaluate(async (rows) => {
    const holder = document.querySelector('.table');
    const wheel = (deltaY) => holder.scrollBy(0, deltaY);
    const times = { loads: [], frames: [] };
    while (!document.querySelector('[data-row-key="1"]')) {
      const [start, height] = [performance.now(), holder.scrollHeight];
      while (holder.scrollHeight < height + 5000 && !document.querySelector('[data-row-key="1"]')) {
        wheel(rows * 100);
        await new Promise(requestAnimationFrame);
      }
      times.loads.push(performance.now() - start);
    }
    for (let frame = 0; frame < 200; frame += 1) {
      const start = performance.now();
      wheel(-100);
      await new Promise(requestAnimationFrame);
      times.frames.push(performance.now() - start);
    }
    return times;
  }, total);
  report(`'All': each further 600 rows, up to ${total}`, spread(loads, 0));
  report('  a frame of scrolling, with all of them loaded', spread(frames, 0));
}

export function benchScreens({ size = 100_000 }: BenchOptions) {
  return withAdmin({}, async (args, home) => {
    const total = await fillLarge(args[1], size);
    const server = await serve(args);
    const bare = await (await bareApp(home))();
    const { page, close } = await launch(home, { args: [`--server=${server.url}`] });
    try {
      const admin = await signedIn(() => server.url);
      await signIn(page);
      await everyScreen(page, await routesIn(admin));
      await largePage(page, bare.page, admin);
      await scrollAll(page, total);
    } finally {
      await Promise.all([close(), bare.close(), server.stop()]);
    }
  });
}
