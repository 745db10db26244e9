import { atom, getDefaultStore, useAtomValue } from 'jotai';
import type { Site } from '#shared/site.ts';
import { ask } from './desktop.ts';

const siteAtom = atom<Site | undefined>(undefined);

siteAtom.onMount = (set) => void ask('site:read', undefined).then(set);

export function followSite(): void {
  window.packhouse.on('site', (site) => getDefaultStore().set(siteAtom, site));
}

/** Read afresh by each screen that shows it, since the computer's address can change. */
export function useSite(): Site | undefined {
  return useAtomValue(siteAtom);
}
