import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { root } from '../../scripts/set-up/shell.mjs';
import { cli } from '../support/cli.ts';
import { foldersIn, launch, launchPackaged } from '../support/desktop.ts';
import { test } from '../support/e2e-test.ts';
import { workFirstDay } from '../support/first-day.ts';

test('a new user gets from nothing to a label and a published invoice', async ({ home }) => {
  await workFirstDay(home, () => launch(home));
  expect(await cli(['check', '--data', foldersIn(home).data])).toMatchObject({ code: 0 });
});

test('the packaged app does the same from outside the checkout', async ({ home }) => {
  test.skip(process.platform !== 'linux', "It relies on Linux's package layout and home folder.");
  test.slow();
  execFileSync(process.execPath, [join(root, 'scripts', 'package.mjs')], { stdio: 'pipe' });
  const [unpacked] = readdirSync(join(root, 'dist')).filter((name) => name.endsWith('unpacked'));
  cpSync(join(root, 'dist', unpacked), join(home, 'app'), { recursive: true });

  await workFirstDay(home, () => launchPackaged(join(home, 'app', 'packhouse'), home));
  expect(await cli(['check', '--data', foldersIn(home).data])).toMatchObject({ code: 0 });
});
