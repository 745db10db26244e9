import type { Changes } from './endpoint.ts';

export const NEWS_PATH = '/api/v1/admin/news';
/** The server speaks at least this often, so a longer silence means that the line is dead. */
export const HEARTBEAT_MS = 15_000;

export function together(a: Changes, b: Changes): Changes {
  return a === 'everything' || b === 'everything' ? 'everything' : [...new Set([...a, ...b])];
}
