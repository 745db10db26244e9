import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { SECRET_KEY_BYTES } from '#shared/embedded.ts';

/** Makes the file, for its owner's eyes only, if it is not there. */
export function keyInFile(path: string): Uint8Array {
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    const text = `${randomBytes(SECRET_KEY_BYTES).toString('base64')}\n`;
    writeFileSync(path, text, { flag: 'wx', mode: 0o600 });
  }
  const key = Buffer.from(readFileSync(path, 'utf8'), 'base64');
  if (key.length === SECRET_KEY_BYTES) return key;
  throw new Error(`${path} is not a key file, which holds ${SECRET_KEY_BYTES} bytes in base64.`);
}
