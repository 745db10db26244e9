import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'packhouse-'));
  return {
    path,
    file: (...names: string[]) => join(path, ...names),
    remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }),
  };
}
