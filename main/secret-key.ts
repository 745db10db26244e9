import { randomBytes } from 'node:crypto';
import Store from 'electron-store';
import { SECRET_KEY_BYTES } from '#shared/embedded.ts';
import { hasKeyring, seal, unseal } from './keyring.ts';

/** The key under which this computer's server keeps credentials. With no keyring there is none. */
export async function keptSecretKey(): Promise<Uint8Array | undefined> {
  if (!(await hasKeyring())) return undefined;
  const store = new Store<{ sealed?: string }>({
    name: 'secret-key',
    clearInvalidConfig: true,
    configFileMode: 0o600,
  });
  const sealed = store.get('sealed');
  // A changed keyring cannot open it, which only means entering the credentials again.
  const kept = sealed && (await unseal(Buffer.from(sealed, 'base64')).catch(() => undefined));
  if (kept) return Buffer.from(kept, 'base64');

  const key = randomBytes(SECRET_KEY_BYTES);
  store.set('sealed', (await seal(key.toString('base64'))).toString('base64'));
  return key;
}
