#!/usr/bin/env node
// The package's command. It loads nothing until it knows that this Node can run it: better-sqlite3
// needs Node-API 10, and crashes the process without a word on anything older.
const NODE_API = 10;

if (Number(process.versions.napi) >= NODE_API) {
  void import(new URL('../out/server/cli.js', import.meta.url).href);
} else {
  console.error(
    `Packhouse needs Node 22.14 or later, and this is Node ${process.versions.node}. Install Node 24.`,
  );
  process.exitCode = 1;
}
