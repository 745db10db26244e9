import { z } from 'zod';
import type { Role } from '../rules/roles.ts';
import { byId } from './catalogue.ts';
import type { Endpoint } from './endpoint.ts';
import { pageOf, paging } from './paging.ts';
import * as reply from './replies.ts';

const changes = z.record(z.string(), z.object({ before: z.unknown(), after: z.unknown() }));
export type FieldChanges = z.output<typeof changes>;

const historyEntry = z.object({
  id: reply.id,
  created_at: reply.instant,
  /** Null for what the server or its command line did. */
  user_name: reply.text.nullable(),
  action: reply.text,
  changes,
});
export type HistoryEntry = z.output<typeof historyEntry>;

const input = byId.extend(paging);
const page = pageOf('history', historyEntry);
export type HistoryEndpoint = Endpoint<typeof input, typeof page>;

export function historyOf(path: string, access: readonly Role[]): HistoryEndpoint {
  return {
    summary: 'List who changed what, newest first',
    route: `GET ${path}/:id/history`,
    access,
    input,
    reply: page,
  };
}
