import type { ReactNode } from 'react';
import type { HistoryEndpoint, HistoryEntry } from '#shared/contract/history.ts';
import { describeChanges } from '#shared/rules/history-words.ts';
import { useList } from '#renderer/data/use-list.ts';
import { column, instantColumn, textColumn } from './columns.tsx';
import { DataTable } from './DataTable.tsx';
import type { Columns } from './table/column.ts';

const COLUMNS: Columns<HistoryEntry> = [
  instantColumn('When', (entry) => entry.created_at),
  textColumn('Who', (entry) => entry.user_name ?? 'Packhouse', 160),
  column('What', ({ action }) => action.charAt(0).toUpperCase() + action.slice(1), { width: 240 }),
  column('Changes', (entry) => describeChanges(entry.changes)),
];

export function History({ endpoint, id }: { endpoint: HistoryEndpoint; id: number }): ReactNode {
  return (
    <DataTable
      list={useList(endpoint, 'history', { id }, { isInAddress: false })}
      columns={COLUMNS}
      isBrief
    />
  );
}
