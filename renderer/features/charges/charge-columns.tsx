import { Typography } from 'antd';
import type { ReactNode } from 'react';
import { chargeFigures, type ChargeRow } from '#shared/api/charges.ts';
import { showDollars } from '#shared/rules/money.ts';
import { moneyColumn, numberColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/table/column.ts';

type Figures = Pick<ChargeRow, keyof typeof chargeFigures>;

export function describeCharge({
  title,
  basis,
  is_taxable,
  unpriced_reason,
  override_reason,
}: Figures): ReactNode {
  return (
    <>
      {is_taxable ? title : `${title} (GST-free)`} <span className="hint">{basis}</span>
      {unpriced_reason && <Typography.Text type="danger">{` ${unpriced_reason}`}</Typography.Text>}
      {override_reason && (
        <Typography.Text type="warning">{` Overridden: ${override_reason}`}</Typography.Text>
      )}
    </>
  );
}

export function priceColumns<Line extends Figures>(): Columns<Line> {
  return [
    moneyColumn('Rate', (line) => (line.unpriced_reason ? undefined : line.unit_price), 90),
    numberColumn('Quantity', (line) => line.quantity, 80),
    numberColumn('Total', (line) => (line.unpriced_reason ? 'Unpriced' : showDollars(line.amount))),
  ];
}

export function costColumns<Line extends Figures>(): Columns<Line> {
  return [
    moneyColumn('Cost', (line) => (line.unpriced_reason ? undefined : line.cost), 90),
    numberColumn(
      'Margin',
      (line) => (line.unpriced_reason || line.override_reason ? '' : `${line.margin}%`),
      75,
    ),
  ];
}
