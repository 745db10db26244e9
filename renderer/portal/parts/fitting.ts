import { Grid } from 'antd';
import type { Column, Columns } from '#renderer/ui/table/column.ts';

/** Portal screens are sent no news, so what changes by itself is asked for again this often. */
export const POLLED = { refetchInterval: 10_000 };

export function useIsPhone(): boolean {
  return Grid.useBreakpoint().md === false;
}

/** Marks a column as one that a phone has no room for. */
export function wide<Row>(shown: Column<Row>): Column<Row> {
  return { ...shown, isWide: true };
}

export function useFitting<Row>(columns: Columns<Row>): Columns<Row> {
  return useIsPhone() ? columns.filter(({ isWide }) => !isWide) : columns;
}
