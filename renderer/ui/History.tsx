import type { ReactNode } from 'react';
import type { FieldChanges, HistoryEndpoint, HistoryEntry } from '#shared/contract/history.ts';
import { titleCase } from '#shared/rules/text.ts';
import { useList } from '#renderer/data/use-list.ts';
import { column, instantColumn, textColumn } from './columns.tsx';
import { DataTable, type Columns } from './DataTable.tsx';

function show(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(show).join(', ');
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

function describe(changes: FieldChanges): string {
  return Object.entries(changes)
    .filter(([field]) => !/_id$|_sha256$/.test(field))
    .map(([field, { before, after }]) => {
      const was = show(before) && `${show(before)} → `;
      return `${titleCase(field)}: ${was}${show(after) || 'none'}`;
    })
    .join(' · ');
}

const COLUMNS: Columns<HistoryEntry> = [
  instantColumn('When', (entry) => entry.created_at),
  textColumn('Who', (entry) => entry.user_name ?? 'Packhouse', 160),
  textColumn('What', ({ action }) => action.charAt(0).toUpperCase() + action.slice(1), 200),
  column('Changes', (entry) => describe(entry.changes)),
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
