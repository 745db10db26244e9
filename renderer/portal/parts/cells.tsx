import type { ReactNode } from 'react';
import type { Columns } from '#renderer/ui/table/column.ts';
import { PlainTable } from '#renderer/ui/PlainTable.tsx';
import { useFitting } from './fitting.ts';

/** Two facts in one column, so that a phone shows both. */
export function Stacked({ children, under }: { children: ReactNode; under: ReactNode }): ReactNode {
  return (
    <div className="stacked">
      <div>{children}</div>
      <div className="hint">{under}</div>
    </div>
  );
}

export function FittingTable<Row extends object>({
  columns,
  rows,
}: {
  columns: Columns<Row>;
  rows: readonly Row[];
}): ReactNode {
  return <PlainTable columns={useFitting(columns)} rows={rows} />;
}
