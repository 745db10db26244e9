import { atom, getDefaultStore } from 'jotai';
import type { Changes } from '#shared/contract/endpoint.ts';
import { together } from '#shared/contract/news.ts';
import { refreshLive } from './cache.ts';

const SHORTEST_GAP_MS = 400;
/** A busy warehouse is always changing, so a slow screen rests for this many times as long as it took. */
const REST_FACTOR = 3;

let pending: Changes = [];
let holds = 0;
let isBusy = false;

async function catchUp(): Promise<void> {
  if (isBusy || holds > 0 || pending.length === 0) return;
  isBusy = true;
  const changes = pending;
  pending = [];
  const started = performance.now();
  await refreshLive(changes);
  const rest = Math.max(SHORTEST_GAP_MS, REST_FACTOR * (performance.now() - started));
  setTimeout(() => {
    isBusy = false;
    void catchUp();
  }, rest);
}

/** Refreshes what is on screen after a change that was made somewhere else. */
function takeNews(changes: Changes): void {
  pending = together(pending, changes);
  void catchUp();
}

/** Keeps the screen as it is, so that nothing can take a form away, until the function that it gives is called. */
export function holdNews(): () => void {
  holds += 1;
  return () => {
    holds -= 1;
    void catchUp();
  };
}

/** False while main cannot hear the server. */
export const isInReachAtom = atom(true);

export function followNews(): void {
  window.packhouse.on('news', takeNews);
  window.packhouse.on('reach', (isInReach) => getDefaultStore().set(isInReachAtom, isInReach));
}
