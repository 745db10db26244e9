import { EventEmitter } from 'node:events';
import type { Changes } from '#shared/contract/endpoint.ts';
import type { Database } from '../db/dialects/dialect.ts';
import type { Db } from '../db/tables/index.ts';

export interface NewsItem {
  changes: Changes;
  /** The session that made the change, and so knows of it already. */
  sessionId?: number;
}

export type News = EventEmitter<{ item: [NewsItem] }>;

const unpublished = new WeakMap<Db, NewsItem[]>();

/** Tells every open screen which areas have changed, once the transaction has committed. */
export function announce(trx: Db, changes: Changes, sessionId?: number): void {
  unpublished.get(trx)?.push({ changes, sessionId });
}

/** Gives a database whose transactions' announcements come out of `news`. */
export function withNews(plain: Database): { database: Database; news: News } {
  const news: News = new EventEmitter();
  // One listener for each workstation.
  news.setMaxListeners(0);

  const write: Database['write'] = async (work) => {
    let items: NewsItem[] = [];
    const result = await plain.write((trx) => {
      // Afresh, since a deadlock runs the work again.
      items = [];
      unpublished.set(trx, items);
      return work(trx);
    });
    for (const item of items) news.emit('item', item);
    return result;
  };
  return { database: { ...plain, write }, news };
}
