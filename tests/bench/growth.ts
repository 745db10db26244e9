import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { api, declarations } from '#shared/api/index.ts';
import { isOfPortal, methodOf } from '#shared/contract/endpoint.ts';
import { download } from '#shared/contract/files.ts';
import { signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { withAdmin, type BenchOptions } from './bench-site.ts';
import { report, timed } from './measure.ts';
import { fillLarge } from './multiply.ts';

const SIZES = [1000, 100_000, 1_000_000];
const RUNS = 7;

const ORDER_FILTERS = [
  { statuses: ['ready'] },
  { statuses: ['delivered'] },
  { statuses: ['draft', 'cancelled'] },
  { company_ids: [2] },
  { company_ids: [2], statuses: ['backorder'] },
  { booking_type: 'inbound' },
  { search: 'OUT10500' },
  { search: 'banksia cre' },
  { search: 'wattle' },
  { search: 'no such name' },
  { contact_name: 'ridge kio' },
  { tracking_id: '0000000123' },
  { country: 'NZ' },
  { state: 'VIC' },
  { shipping_carriers: ['Sample Couriers'] },
  { item_id: 3 },
  { trolley_id: 1 },
  { batched: true },
  { on_hold: true },
  { late: true },
  { dispatched_today: true },
  { page: 36 },
];

/** Every read that needs at most an id, and then the order list under each of its filters. */
function reads() {
  const plain = [...declarations.values()].flatMap(({ endpoint }) => {
    const isRead = methodOf(endpoint) === 'GET' && endpoint.reply !== download;
    if (!isRead || isOfPortal(endpoint) || endpoint === api.users.magicLogin) return [];
    const input = [{}, { id: 1 }].find((each) => endpoint.input.safeParse(each).success);
    return input ? [{ name: endpoint.route, endpoint, input }] : [];
  });
  const filtered = ORDER_FILTERS.map((input) => ({
    name: `GET bookings?${new URLSearchParams(input as never)}`,
    endpoint: api.orders.list,
    input,
  }));
  return [...plain, ...filtered];
}

/** The median of each read, in milliseconds. One that the sample has no record for is left out. */
async function timeReads(folder: string) {
  const server = await serve(['--data', folder]);
  const medians = new Map<string, number>();
  try {
    const admin = await signedIn(() => server.url);
    for (const { name, endpoint, input } of reads()) {
      const refused = await admin(endpoint, input).then(
        () => undefined,
        (error) => error.failure,
      );
      if (refused?.status >= 500) throw new Error(`${name}: ${refused.message}`);
      if (refused) continue;
      const times = [];
      for (let run = 0; run < RUNS; run += 1) times.push(await timed(() => admin(endpoint, input)));
      medians.set(name, times.toSorted((a, b) => a - b)[Math.floor(RUNS / 2)]);
    }
  } finally {
    await server.stop();
  }
  return medians;
}

/** Given a folder, it keeps the warehouses there for the next run. */
export function benchGrowth({ file: kept }: BenchOptions) {
  return withAdmin({}, async ([, empty], home) => {
    const runs = [];
    for (const size of SIZES) {
      const folder = join(kept ?? home, `orders-${size}`);
      if (!existsSync(folder)) {
        cpSync(empty, folder, { recursive: true });
        report('Orders made', String(await fillLarge(folder, size)));
      }
      runs.push(await timeReads(folder));
    }
    const columns = (cells) => cells.map((cell) => cell.padStart(10)).join('');
    report('Median ms', columns(SIZES.map(String)));
    for (const [name] of [...runs.at(-1)].toSorted((a, b) => b[1] - a[1]))
      report(name, columns(runs.map((run) => run.get(name)?.toFixed(1) ?? '')));
  });
}
