import { createHash, type X509Certificate } from 'node:crypto';
import { FINGERPRINT_DIGITS } from '#shared/pairing.ts';

export function fingerprintOf({ publicKey }: X509Certificate): string {
  return createHash('sha256')
    .update(publicKey.export({ type: 'spki', format: 'der' }))
    .digest('hex')
    .slice(0, FINGERPRINT_DIGITS)
    .toUpperCase();
}
