import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { isOnPath, root, run, say, stop, toolchain } from './shell.mjs';

const privateNode = join(toolchain, 'node', 'bin', 'node');

/**
 * Tests and benchmarks run TypeScript directly, which Node does by default from 22.18.
 * @returns {boolean}
 */
function isRecentEnough() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major >= 24 || (major === 22 && minor >= 18);
}

/** @returns {string} the path of a Node that the tools run on */
export function ensureNode() {
  if (existsSync(privateNode)) return privateNode;
  if (isRecentEnough()) return process.execPath;
  if (!isOnPath('micromamba')) {
    stop(`Node ${process.versions.node} is too old. Install Node 24, or micromamba, and retry.`);
  }
  say('installing Node 24 into .toolchain');
  const prefix = join(toolchain, 'node');
  run('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', 'nodejs=24']);
  return privateNode;
}

/**
 * @param {string} node
 * @returns {void}
 */
export function ensurePackages(node) {
  const stamp = join(root, 'node_modules', '.installed-lock');
  const lock = readFileSync(join(root, 'package-lock.json'));
  const wanted = createHash('sha256').update(lock).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  say('installing packages');
  const npm = process.env.npm_execpath ?? stop('Run this through npm, as in "npm start".');
  // No package needs its install script: better-sqlite3 carries its binaries.
  run(node, [npm, 'ci', '--global=false', '--include=dev', '--ignore-scripts'], {
    env: { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` },
  });
  if (node === privateNode) {
    // npm puts this folder first on PATH, so every script then runs on the private Node.
    const link = join(root, 'node_modules', '.bin', 'node');
    rmSync(link, { force: true });
    symlinkSync(privateNode, link);
  }
  writeFileSync(stamp, wanted);
}
