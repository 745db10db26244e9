import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Page } from '@playwright/test';
import { seriousFindings } from '../support/accessibility.ts';
import { signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { launch } from '../support/desktop.ts';
import { proxyTo } from '../support/proxy.ts';
import { routesIn, walkRoutes } from '../support/routes.ts';
import { signIn, snap } from '../support/screen.ts';
import { withSample } from './bench-site.ts';
import { openDialogs } from './dialogs.ts';
import { report } from './measure.ts';

const ONLY_READS = /\/(view_label|suggest_handling|skus_stock_info|plan)$/;

/** Lets every button be pressed, and the sample stay as it is. */
function refuseChanges({ method, url = '' }: IncomingMessage, response: ServerResponse) {
  if (method === 'GET' || ONLY_READS.test(url)) return false;
  response.writeHead(409, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ success: false, error_message: 'Nothing is changed here' }));
  return true;
}

async function inspect(page: Page, routes: Record<string, string>, theme: string) {
  const found = new Set<string>();
  const tried = new Set<string>();
  const counts = { screens: 0, dialogs: 0 };
  function note(where: string, findings: string[]) {
    for (const finding of findings) {
      if (!found.has(finding)) console.error(`${theme} ${where}: ${finding}`);
      found.add(finding);
    }
  }
  await walkRoutes(page, routes, async (where) => {
    const picture = `${theme}-${where.replace(/\W+/g, '-')}`;
    counts.screens += 1;
    await snap(page, picture);
    note(where, await seriousFindings(page));
    for await (const { name, problems } of openDialogs(page, tried, picture)) {
      counts.dialogs += 1;
      note(
        where,
        problems.map((problem) => `${name}: ${problem}`),
      );
    }
  });
  report(
    `Serious findings on ${counts.screens} ${theme} screens and ${counts.dialogs} dialogs`,
    String(found.size),
  );
  if (found.size > 0) process.exitCode = 1;
}

/**
 * Runs axe on every screen and tab and on all that their buttons open, in both themes. Fails on a
 * serious finding, and where a dialog does not fit, take the focus or give it back.
 */
export function benchAccessibility() {
  return withSample(60, {}, async (args, home) => {
    const server = await serve(args);
    const proxy = await proxyTo(server.url);
    const { app, page, close } = await launch(home, { args: [`--server=${proxy.url}`] });
    try {
      await signIn(page);
      const routes = await routesIn(await signedIn(() => server.url));
      proxy.intercept = refuseChanges;
      await app.evaluate(({ dialog, shell }) => {
        dialog.showSaveDialog = async () => ({ canceled: true });
        shell.openPath = async () => '';
      });
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme });
        await inspect(page, routes, colorScheme);
      }
    } finally {
      await close();
      await proxy.close();
      await server.stop();
    }
  });
}
