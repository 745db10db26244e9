import { seriousFindings } from '../support/accessibility.ts';
import { signedIn } from '../support/caller.ts';
import { serve } from '../support/cli.ts';
import { launch } from '../support/desktop.ts';
import { routesIn, walkRoutes } from '../support/routes.ts';
import { signIn, snap } from '../support/screen.ts';
import { withSample } from './bench-site.ts';
import { report } from './measure.ts';

/** Runs axe on every screen and tab, in both themes, and fails on a serious finding. */
export function benchAccessibility() {
  return withSample(60, {}, async (args, home) => {
    const server = await serve(args);
    const { page, close } = await launch(home, { args: [`--server=${server.url}`] });
    try {
      await signIn(page);
      const routes = await routesIn(await signedIn(() => server.url));
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme });
        const found = new Set<string>();
        let screens = 0;
        await walkRoutes(page, routes, async (where) => {
          screens += 1;
          await snap(page, `${colorScheme}-${where.replace(/\W+/g, '-')}`);
          for (const finding of await seriousFindings(page)) {
            if (!found.has(finding)) console.error(`${colorScheme} ${where}: ${finding}`);
            found.add(finding);
          }
        });
        report(`Serious findings on ${screens} ${colorScheme} screens`, String(found.size));
        if (found.size > 0) process.exitCode = 1;
      }
    } finally {
      await close();
      await server.stop();
    }
  });
}
