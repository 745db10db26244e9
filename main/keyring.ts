import { safeStorage } from 'electron';

/** Electron 41 has only the calls that Electron 45 deprecates. */
const isAsync = (): boolean => 'encryptStringAsync' in safeStorage;

export async function seal(text: string): Promise<Buffer> {
  return isAsync() ? safeStorage.encryptStringAsync(text) : safeStorage.encryptString(text);
}

export async function unseal(sealed: Buffer): Promise<string> {
  return isAsync()
    ? (await safeStorage.decryptStringAsync(sealed)).result
    : safeStorage.decryptString(sealed);
}

export async function hasKeyring(): Promise<boolean> {
  // Without a keyring Linux falls back on a key that is the same everywhere, which hides nothing.
  if (
    process.platform === 'linux' &&
    ['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend())
  ) {
    return false;
  }
  return isAsync() ? safeStorage.isAsyncEncryptionAvailable() : safeStorage.isEncryptionAvailable();
}
