import { atom, getDefaultStore, useAtom } from 'jotai';
import { useEffect } from 'react';
import type { Site } from '#shared/site.ts';
import { ask } from './desktop.ts';

const siteAtom = atom<Site | undefined>(undefined);

export function followSite(): void {
  window.packhouse.on('site', (site) => getDefaultStore().set(siteAtom, site));
}

/** Read afresh by each screen that shows it, since the computer's address can change. */
export function useSite(): Site | undefined {
  const [site, setSite] = useAtom(siteAtom);
  useEffect(() => void ask('site:read', undefined).then(setSite), [setSite]);
  return site;
}
