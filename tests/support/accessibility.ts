import type { ElementHandle, Page } from '@playwright/test';
import axe from 'axe-core';

/** What axe finds serious or critical on the screen as it stands, or in a part of it: a line for each element. */
export async function seriousFindings(page: Page, part?: ElementHandle): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async (within) => {
    const options = { resultTypes: ['violations'], preload: false };
    const { violations } = await window.axe.run(within ?? document, options);
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, any }) => `${id}: ${html.slice(0, 200)} ${any[0]?.message ?? ''}`),
      );
  }, part);
}
