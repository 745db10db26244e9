import { electronRuntime } from '../../scripts/set-up/electron.mjs';
import { root } from '../../scripts/set-up/shell.mjs';
import { launchPackaged } from '../support/desktop.ts';
import { startKeyring } from '../support/keyring.ts';
import { signIn } from '../support/screen.ts';
import { bareApp } from './bare/index.ts';
import { withSample, type BenchOptions } from './bench-site.ts';
import { report, spread } from './measure.ts';

const RUNS = 9;

/** From starting the process to the frame that shows a table's rows. */
async function untilRows(open) {
  const start = Date.now();
  const { page, close } = await open();
  const shown = await page.waitForFunction(
    () => document.querySelector('tr[data-row-key]')?.textContent && Date.now(),
  );
  const ms = (await shown.jsonValue()) - start;
  await close();
  return ms;
}

/** With a kept session, so it needs Linux's keyring. The two apps take turns. */
export function benchLaunch({ size = 1000 }: BenchOptions) {
  return withSample(size, {}, async (_args, home) => {
    const keyring = await startKeyring(home);
    const { args, env } = keyring.launchOptions;
    const openApp = () =>
      launchPackaged(electronRuntime().executable, home, { args: [root, ...args], env });
    try {
      const openBare = await bareApp(home);
      const first = await openApp();
      await signIn(first.page);
      await first.close();
      const [bare, whole] = [[], []];
      for (let run = 0; run < RUNS; run += 1) {
        bare.push(await untilRows(openBare));
        whole.push(await untilRows(openApp));
      }
      report('A bare window with one table', spread(bare, 0));
      report('Packhouse, to its order list', spread(whole, 0));
    } finally {
      keyring.stop();
    }
  });
}
