import { runShift } from '../support/shift.ts';
import { withAdmin, type BenchOptions } from './bench-site.ts';
import { report } from './measure.ts';

function benchShift(options: BenchOptions, kills: number, rounds: number) {
  return withAdmin(options, async (args) => {
    const servers = options.postgres ? 2 : 1;
    const outcome = await runShift({
      args,
      servers,
      stations: 50,
      kills,
      rounds,
      seed: Date.now() % 1_000_000,
    });
    for (const [what, figure] of Object.entries(outcome))
      report(what, String(Math.round(figure ?? 0)));
  });
}

export const benchStations = (options: BenchOptions) => benchShift(options, 0, options.size ?? 10);
export const benchCrashes = (options: BenchOptions) => benchShift(options, options.size ?? 200, 1);
