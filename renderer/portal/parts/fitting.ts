import { Grid, type TableColumnType } from 'antd';
import type { Columns } from '#renderer/ui/DataTable.tsx';

/** Portal screens are sent no news, so what changes by itself is asked for again this often. */
export const POLLED = { refetchInterval: 10_000 };

export function useIsPhone(): boolean {
  return Grid.useBreakpoint().md === false;
}

/** Marks a column as one that a phone has no room for. */
export function wide<Row>(shown: TableColumnType<Row>): TableColumnType<Row> {
  return { ...shown, responsive: ['md'] };
}

/** Dropped here and not by the table, which would still keep their width. */
export function useFitting<Row>(columns: Columns<Row>): Columns<Row> {
  return useIsPhone() ? columns.filter(({ responsive }) => !responsive) : columns;
}
