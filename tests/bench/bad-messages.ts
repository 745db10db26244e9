import { BAD_MESSAGES, sendBadMessage } from '../support/bad-messages.ts';
import { HEAP_CAP_MB } from '../support/bad-requests.ts';
import { launch } from '../support/desktop.ts';
import { signIn } from '../support/screen.ts';
import { withAdmin, type BenchOptions } from './bench-site.ts';
import { peakMegabytes, report } from './measure.ts';

/** The memory is the main process's. */
export function benchBadMessages(options: BenchOptions) {
  return withAdmin(options, async (_args, home) => {
    const { app, page, close } = await launch(home, {
      args: [`--js-flags=--max-old-space-size=${HEAP_CAP_MB}`],
    });
    try {
      await signIn(page);
      const pid = await app.evaluate(() => process.pid);
      report('Signed in', `peak ${peakMegabytes(pid)} MB`);
      for (const [what, expected] of Object.entries(BAD_MESSAGES)) {
        const { cause, ms } = await sendBadMessage(page, what);
        if (!cause?.includes(expected)) throw new Error(`${what} got: ${cause}`);
        report(what, `${ms} ms, peak so far ${peakMegabytes(pid)} MB`);
      }
    } finally {
      await close();
    }
  });
}
