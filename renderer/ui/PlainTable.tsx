import { Table } from 'antd';
import type { ReactNode } from 'react';
import type { Columns } from './DataTable.tsx';
import { EmptyState } from './EmptyState.tsx';

interface PlainTableProps<Row> {
  columns: Columns<Row>;
  rows: readonly Row[];
  pageSize?: number;
  rowClassName?(row: Row): string;
}

/** For rows that came whole, as part of a reply. Those that have no id are known by their place. */
export function PlainTable<Row extends object>({
  columns,
  rows,
  pageSize = 50,
  rowClassName,
}: PlainTableProps<Row>): ReactNode {
  return (
    <Table<Row & { id: number }>
      size="small"
      rowKey="id"
      tableLayout="fixed"
      pagination={{ hideOnSinglePage: true, showSizeChanger: false, size: 'small', pageSize }}
      locale={{ emptyText: <EmptyState isBrief /> }}
      columns={columns as Columns<Row & { id: number }>}
      dataSource={rows.map((row, id) => ({ id, ...row }))}
      rowClassName={rowClassName}
    />
  );
}
