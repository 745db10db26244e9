import { readFileSync } from 'node:fs';
import { BAD_REQUESTS, cappedServer } from '../support/bad-requests.ts';
import { withSample, type BenchOptions } from './bench-site.ts';
import { peakMegabytes, report } from './measure.ts';

/** On all of its threads, which a busy machine changes far less than the time on the clock. */
function processorMs(pid: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11);
  return (Number(user) + Number(system)) * 10;
}

export function benchBadInput(options: BenchOptions) {
  return withSample(10, options, async (args) => {
    const { pid, send, stop } = await cappedServer(args);
    try {
      report('Signed in', `peak ${peakMegabytes(pid)} MB`);
      for (const [what, bad] of Object.entries(BAD_REQUESTS)) {
        const body = bad.body();
        const [start, startUsed] = [performance.now(), processorMs(pid)];
        const { status, cause } = await send(bad, body);
        const [ms, used] = [Math.round(performance.now() - start), processorMs(pid) - startUsed];
        if (!cause.includes(bad.cause)) throw new Error(`${what} got ${status}: ${cause}`);
        report(
          what,
          `${status} in ${ms} ms (${used} of processor), peak so far ${peakMegabytes(pid)} MB`,
        );
      }
    } finally {
      await stop();
    }
  });
}
