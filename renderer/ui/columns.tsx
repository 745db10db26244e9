import { Tag, type TableColumnType } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { showDay } from '#shared/rules/calendar.ts';
import { showDollars } from '#shared/rules/money.ts';
import { Thumbnail } from './Picture.tsx';

type Shown = string | number | null | undefined;
type Read<Row, Value> = (row: Row) => Value;

export function showInstant(instant: string): string {
  return dayjs(instant).format('DD/MM/YYYY HH:mm');
}

export function column<Row>(
  title: string,
  render: Read<Row, ReactNode>,
  options?: TableColumnType<Row>,
): TableColumnType<Row> {
  return { title, render: (_value, row) => render(row), ...options };
}

export function textColumn<Row>(
  title: string,
  read: Read<Row, Shown>,
  width?: number,
): TableColumnType<Row> {
  return column(title, read, { width, ellipsis: true });
}

export function linkColumn<Row>(
  title: string,
  read: Read<Row, Shown>,
  path: Read<Row, string>,
  width?: number,
): TableColumnType<Row> {
  return column(title, (row) => <Link to={path(row)}>{read(row)}</Link>, { width, ellipsis: true });
}

export function numberColumn<Row>(
  title: string,
  read: Read<Row, Shown>,
  width: number = 100,
): TableColumnType<Row> {
  return column(title, (row) => read(row)?.toLocaleString('en-AU'), {
    width,
    align: 'right',
    className: 'figure',
  });
}

/** Blank where the user's role is not sent the figure. */
export function moneyColumn<Row>(
  title: string,
  read: Read<Row, string | undefined>,
  width: number = 110,
): TableColumnType<Row> {
  return numberColumn(
    title,
    (row) => {
      const amount = read(row);
      return amount && showDollars(amount);
    },
    width,
  );
}

export function dayColumn<Row>(
  title: string,
  read: Read<Row, string | null>,
): TableColumnType<Row> {
  return textColumn(title, (row) => showDay(read(row) ?? ''), 105);
}

export function instantColumn<Row>(
  title: string,
  read: Read<Row, string | null>,
): TableColumnType<Row> {
  return textColumn(
    title,
    (row) => {
      const instant = read(row);
      return instant && showInstant(instant);
    },
    145,
  );
}

export function pictureColumn<Row>(
  read: Read<Row, string | null | undefined>,
): TableColumnType<Row> {
  return column('', (row) => <Thumbnail url={read(row)} />, { width: 40 });
}

export function activeColumn<Row extends { active: boolean }>(): TableColumnType<Row> {
  return column(
    'Status',
    ({ active }) => (
      <Tag color={active ? 'green' : 'default'}>{active ? 'Active' : 'Inactive'}</Tag>
    ),
    { width: 100 },
  );
}
