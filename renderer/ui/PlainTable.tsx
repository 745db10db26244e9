import { Pagination } from 'antd';
import { useState, type ReactNode } from 'react';
import { EmptyState } from './EmptyState.tsx';
import { Table, type TableProps } from './table/Table.tsx';

/** For rows that came whole, as part of a reply. */
export function PlainTable<Row extends object>({
  rows,
  pageSize = 50,
  ...table
}: TableProps<Row> & { pageSize?: number }): ReactNode {
  const [chosenPage, setPage] = useState(1);
  const page = Math.min(chosenPage, Math.ceil(rows.length / pageSize)) || 1;
  return (
    <div>
      <Table
        empty={<EmptyState isBrief />}
        rows={rows.slice((page - 1) * pageSize, page * pageSize)}
        view={String(page)}
        {...table}
      />
      {rows.length > pageSize && (
        <Pagination
          className="table-foot"
          size="small"
          align="end"
          showSizeChanger={false}
          current={page}
          pageSize={pageSize}
          total={rows.length}
          onChange={setPage}
        />
      )}
    </div>
  );
}
