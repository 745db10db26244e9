import { z } from 'zod';
import { formatCents, formatPercent, formatRate } from '../rules/money.ts';
import type { Role } from '../rules/roles.ts';
import { byId } from './catalogue.ts';
import type { Endpoint } from './endpoint.ts';
import { pageOf, paging, type PageOf } from './paging.ts';
import * as reply from './replies.ts';

const changes = z.record(z.string(), z.object({ before: z.unknown(), after: z.unknown() }));
export type FieldChanges = z.output<typeof changes>;

/** History keeps a column as it is stored: in cents, basis points and so on. */
const DECIMALS = [
  [/^(credit|credited|paid|monthly_minimum|customs_value)$/, formatCents],
  [/^cost$/, formatRate],
  [/^(commission_rate|margin_L\d)$/, formatPercent],
] as const;

function withDecimals(stored: FieldChanges): FieldChanges {
  const entries = Object.entries(stored).map(([field, { before, after }]) => {
    const [, format] = DECIMALS.find(([fields]) => fields.test(field)) ?? [];
    const sent = (value: unknown): unknown =>
      format && typeof value === 'number' ? format(value) : value;
    return [field, { before: sent(before), after: sent(after) }];
  });
  return Object.fromEntries(entries);
}

export const historyEntry = z.object({
  id: reply.id,
  created_at: reply.instant,
  /** Null for what the server or its command line did. */
  user_name: reply.text.nullable(),
  action: reply.text,
  changes: changes.transform(withDecimals).pipe(changes),
});
export type HistoryEntry = z.output<typeof historyEntry>;

const input = byId.extend(paging);
export type HistoryEndpoint<Plural extends string = 'history'> = Endpoint<
  typeof input,
  PageOf<Plural, typeof historyEntry>
>;

export function historyOf<const Plural extends string = 'history'>(
  path: string,
  access: readonly Role[],
  plural: Plural = 'history' as Plural,
): HistoryEndpoint<NoInfer<Plural>> {
  return {
    summary: 'List who changed what, newest first',
    route: `GET ${path}/:id/history`,
    access,
    input,
    reply: pageOf(plural, historyEntry),
  };
}
