import { readFileSync } from 'node:fs';
import { BAD_REQUESTS, cappedServer } from '../support/bad-requests.ts';
import { withSample, type BenchOptions } from './bench-site.ts';
import { report } from './measure.ts';

/** Of the whole process, since it started. Linux only. */
export function peakMegabytes(pid: number) {
  const [, kilobytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  return Math.round(Number(kilobytes) / 1024);
}

/** Each request gets a new server, so that the peak is its own. `file` picks requests by a pattern. */
export function benchBadInput(options: BenchOptions) {
  return withSample(10, options, async (args) => {
    for (const [what, bad] of Object.entries(BAD_REQUESTS)) {
      if (!what.match(options.file ?? '')) continue;
      const body = bad.body();
      const server = await cappedServer(args);
      try {
        const before = peakMegabytes(server.pid);
        const start = performance.now();
        const { status, cause } = await server.send(bad, body);
        const ms = Math.round(performance.now() - start);
        if (!cause.includes(bad.cause)) throw new Error(`${what} got ${status}: ${cause}`);
        report(what, `${status} in ${ms} ms, peak ${before} to ${peakMegabytes(server.pid)} MB`);
      } finally {
        await server.stop();
      }
    }
  });
}
