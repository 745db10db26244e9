import { Button, Flex, Skeleton } from 'antd';
import { useEffect, useRef, type ReactNode } from 'react';
import { DEFAULT_PAGE_SIZE } from '#shared/contract/paging.ts';
import type { List } from '#renderer/data/use-list.ts';
import type { Selection } from '#renderer/data/use-selection.ts';
import { EmptyState } from './EmptyState.tsx';
import { ExportButton } from './ExportButton.tsx';
import { LoadFailure, SKELETON_ROWS } from './Loaded.tsx';
import { Pager } from './Pager.tsx';
import type { Columns } from './table/column.ts';
import { Table, VIRTUAL_FROM_ROWS } from './table/Table.tsx';
import { useTickColumn } from './table/use-tick-column.tsx';

/** The height of everything above and below a screen's main table. */
const SURROUNDINGS = 330;

interface DataTableProps<Row> {
  list: List<Row>;
  columns: Columns<Row>;
  /** For a part of a screen: a one-line empty state, and no pager until it is needed. */
  isBrief?: boolean;
  selection?: Selection;
}

export function DataTable<Row extends { id: number }>({
  list,
  columns,
  isBrief = false,
  selection,
}: DataTableProps<Row>): ReactNode {
  const { steadiness } = list;
  const isPointedAt = useRef(false);
  const hasSelection = Boolean(selection?.ids.length);
  const point = (isOver: boolean): void => {
    isPointedAt.current = isOver;
    steadiness.hold(isOver || hasSelection);
  };
  useEffect(() => steadiness.hold(isPointedAt.current || hasSelection));
  const ticks = useTickColumn(list.rows, selection);
  if (list.error) return <LoadFailure error={list.error} onRetry={list.retry} />;

  const isLong = list.rows.length > VIRTUAL_FROM_ROWS;
  const skeleton = <Skeleton title={false} paragraph={{ rows: SKELETON_ROWS, width: '100%' }} />;
  return (
    <div
      className="data-table"
      onPointerMove={() => point(true)}
      onPointerLeave={() => point(false)}
    >
      {steadiness.isBehind && (
        <Button
          className="catch-up"
          size="small"
          type="primary"
          shape="round"
          onClick={steadiness.catchUp}
        >
          The list has changed: show it
        </Button>
      )}
      <Table
        columns={ticks ? [ticks, ...columns] : columns}
        rows={list.rows}
        rowClassName={(row) => (steadiness.isGone(row) ? 'row-gone' : '')}
        empty={list.isLoading ? skeleton : <EmptyState isBrief={isBrief} />}
        isRoomy
        maxHeight={isLong ? Math.max(280, window.innerHeight - SURROUNDINGS) : undefined}
        view={JSON.stringify([list.page, list.pageSize, list.source.input])}
        onNearEnd={list.loadMore}
      />
      {list.total > 0 && (
        <Flex className="table-foot" justify="space-between" align="center">
          <ExportButton list={list} />
          {list.total > (isBrief ? DEFAULT_PAGE_SIZE : 0) && <Pager list={list} />}
        </Flex>
      )}
    </div>
  );
}
