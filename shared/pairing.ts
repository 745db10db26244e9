import * as field from './contract/fields.ts';
import { SHARE_PORT } from './embedded.ts';

/** The first 128 bits of the SHA-256 of a public key, in hexadecimal. */
export const FINGERPRINT_DIGITS = 32;
export const MAX_HOSTS = 8;

/** Where a shared warehouse may be found, and how to know it. */
export interface Pairing {
  /** Names and IPv4 addresses of one computer. */
  hosts: readonly string[];
  port: number;
  fingerprint: string;
}

/** As in `office-pc,192.168.1.20/9F2C-…`, with `:PORT` after the hosts if it is not the usual one. */
export function pairingCode({ hosts, port, fingerprint }: Pairing): string {
  const place = hosts.join(',') + (port === SHARE_PORT ? '' : `:${port}`);
  return `${place}/${fingerprint.replaceAll(/.{4}(?!$)/g, '$&-')}`;
}

const CODE = /^(?<hosts>[\w.-]+(,[\w.-]+)*)(:(?<port>\d{1,5}))?\/(?<key>[\da-f\p{Pd}]+)$/iu;

/** Takes a code as people pass it on: in any case, wrapped over lines, or with a word processor's dashes. */
export function readPairingCode(code: string): Pairing | undefined {
  const parts = CODE.exec(code.replaceAll(/\s/g, ''))?.groups;
  if (!parts?.hosts || !parts.key) return undefined;
  const pairing = {
    hosts: parts.hosts.toLowerCase().split(','),
    port: Number(parts.port ?? SHARE_PORT),
    fingerprint: parts.key.replaceAll(/\p{Pd}/gu, '').toUpperCase(),
  };
  const isSound =
    pairing.fingerprint.length === FINGERPRINT_DIGITS &&
    pairing.hosts.length <= MAX_HOSTS &&
    field.port.safeParse(pairing.port).success;
  return isSound ? pairing : undefined;
}
