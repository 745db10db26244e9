import { Button, Flex, Skeleton, Table, type TableColumnType } from 'antd';
import { useEffect, useRef, type ReactNode, type UIEvent } from 'react';
import { DEFAULT_PAGE_SIZE } from '#shared/contract/paging.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import type { List } from '#renderer/data/use-list.ts';
import type { Selection } from '#renderer/data/use-selection.ts';
import { EmptyState } from './EmptyState.tsx';
import { ExportButton } from './ExportButton.tsx';
import { LoadFailure, SKELETON_ROWS } from './Loaded.tsx';
import { Pager } from './Pager.tsx';

/** Past this many rows, drawing only those in view is many times quicker. */
const VIRTUAL_FROM_ROWS = 60;
/** The least that a column with no width of its own is given. Narrower windows scroll. */
const FLEXIBLE_WIDTH = 120;
/** The height of everything above and below a screen's main table. */
const SURROUNDINGS = 330;
const PRELOAD_PIXELS = 4000;

export type Columns<Row> = TableColumnType<Row>[];

interface DataTableProps<Row> {
  list: List<Row>;
  columns: Columns<Row>;
  /** For a part of a screen: a one-line empty state, and no pager until it is needed. */
  isBrief?: boolean;
  selection?: Selection;
}

/** Plain markup, since a real table takes longer to draw than its rows take to arrive. */
function SkeletonTable<Row>({ columns }: { columns: Columns<Row> }): ReactNode {
  const widths = columns.map(({ width }) => (width ? `${width}px` : '1fr'));
  return (
    <div className="skeleton-table">
      <header style={{ gridTemplateColumns: widths.join(' ') }}>
        {columns.map(({ title, align }, index) => (
          <span key={String(index)} style={{ textAlign: align }}>
            {title as ReactNode}
          </span>
        ))}
      </header>
      <Skeleton title={false} paragraph={{ rows: SKELETON_ROWS, width: '100%' }} />
    </div>
  );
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
  if (list.error) return <LoadFailure error={list.error} onRetry={list.retry} />;
  if (list.isLoading) return <SkeletonTable columns={columns} />;

  const isVirtual = list.rows.length > VIRTUAL_FROM_ROWS;
  const x = sumOf(columns, ({ width = FLEXIBLE_WIDTH }) => Number(width));
  const onScroll = ({ currentTarget }: UIEvent<HTMLElement>): void => {
    const { scrollTop, scrollHeight } = currentTarget;
    if (scrollHeight - scrollTop < PRELOAD_PIXELS) list.loadMore();
  };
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
      <Table<Row>
        rowClassName={(row) => (steadiness.isGone(row) ? 'row-gone' : '')}
        size="small"
        rowKey="id"
        pagination={false}
        columns={columns}
        dataSource={list.rows}
        locale={{ emptyText: <EmptyState isBrief={isBrief} /> }}
        rowSelection={
          selection && {
            columnWidth: 36,
            selectedRowKeys: selection.ids,
            onChange: (ids) => selection.set(ids.map(Number)),
          }
        }
        virtual={isVirtual}
        scroll={{ x, y: isVirtual ? Math.max(240, window.innerHeight - SURROUNDINGS) : undefined }}
        onScroll={onScroll}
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
