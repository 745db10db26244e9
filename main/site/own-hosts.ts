import { hostname, networkInterfaces } from 'node:os';
import * as field from '#shared/contract/fields.ts';
import { EVERY_ADDRESS } from '#shared/embedded.ts';
import { MAX_HOSTS } from '#shared/pairing.ts';

/** How other computers can find this one. Its name still works once the router gives it a new address. */
export function ownHosts(listeningOn: string): string[] {
  if (listeningOn !== EVERY_ADDRESS) return [listeningOn];
  const addresses = Object.values(networkInterfaces())
    .flatMap((each = []) => each)
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);
  return [hostname().toLowerCase(), ...addresses]
    .filter((host) => field.host.safeParse(host).success)
    .slice(0, MAX_HOSTS);
}
