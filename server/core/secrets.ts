import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { SECRET_KEY_BYTES } from '#shared/embedded.ts';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/**
 * Encrypts credentials for other systems, under a key that the database never holds. Keep the
 * result in a column named `x_sealed`, which history leaves out.
 */
export interface Secrets {
  /** False if the key ends with this process, and so does whatever it sealed. */
  isLasting: boolean;
  /** `purpose` says what the secret unlocks. It opens for no other. */
  seal(purpose: string, secret: string): string;
  /** Undefined under another key or purpose. Ask for the secret again. */
  open(purpose: string, sealed: string): string | undefined;
}

export function secretsUnder(lastingKey: Uint8Array | undefined): Secrets {
  const key = lastingKey ?? randomBytes(SECRET_KEY_BYTES);
  const options = { authTagLength: TAG_BYTES };
  return {
    isLasting: lastingKey !== undefined,
    seal(purpose, secret) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, key, nonce, options).setAAD(Buffer.from(purpose));
      const hidden = Buffer.concat([cipher.update(secret), cipher.final()]);
      return Buffer.concat([nonce, hidden, cipher.getAuthTag()]).toString('base64');
    },
    open(purpose, sealed) {
      const bytes = Buffer.from(sealed, 'base64');
      try {
        const cipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), options)
          .setAAD(Buffer.from(purpose))
          .setAuthTag(bytes.subarray(-TAG_BYTES));
        const hidden = bytes.subarray(NONCE_BYTES, -TAG_BYTES);
        return Buffer.concat([cipher.update(hidden), cipher.final()]).toString();
      } catch {
        return undefined;
      }
    },
  };
}
