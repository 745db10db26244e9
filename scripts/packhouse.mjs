#!/usr/bin/env node
// The package's command. It loads nothing until it knows that this Node can run it: better-sqlite3
// needs Node-API 10, and crashes the process without a word on anything older.
import { existsSync } from 'node:fs';

const NODE_API = 10;
const cli = new URL('../out/server/cli.js', import.meta.url);

if (Number(process.versions.napi) < NODE_API) {
  console.error(
    `Packhouse needs Node 22.14 or later, and this is Node ${process.versions.node}. Install Node 24.`,
  );
  process.exit(1);
}
if (!existsSync(cli)) {
  console.error(
    'Packhouse was installed without being built. Install it with npm scripts allowed.',
  );
  process.exit(1);
}
await import(cli.href);
