#!/usr/bin/env node
import { Command } from 'commander';
import { addMove } from './cli/move.ts';
import { addServe } from './cli/serve.ts';
import { addSetUp } from './cli/set-up.ts';
import { addUpkeep } from './cli/upkeep.ts';
import { RELEASE } from './core/release.ts';

const program = new Command('packhouse').description("Packhouse's server").version(RELEASE);
addServe(program);
addSetUp(program);
addUpkeep(program);
addMove(program);

await program.parseAsync().catch((error: unknown) => {
  console.error((error instanceof Error && error.message) || error);
  process.exitCode = 1;
});
