import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { Balance, Movement } from '#shared/api/stock.ts';
import { titleCase } from '#shared/rules/text.ts';
import { notify } from '#renderer/data/notices.ts';
import { useList } from '#renderer/data/use-list.ts';
import {
  column,
  dayColumn,
  instantColumn,
  numberColumn,
  textColumn,
} from '#renderer/ui/columns.tsx';
import { DataTable, type Columns } from '#renderer/ui/DataTable.tsx';
import { NumberField, TextField } from '#renderer/ui/form/fields.tsx';
import { FormButton, IN_ROW } from '#renderer/ui/form/FormButton.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { describeEffect } from './effect.ts';

function CountButton({ itemId, balance }: { itemId: number; balance: Balance }): ReactNode {
  return (
    <FormButton
      label="Count"
      title={`Count ${balance.location_name}`}
      button={IN_ROW}
      endpoint={api.stock.count}
      fixed={{ id: itemId, balance_id: balance.id, expected: balance.on_hand }}
      onSaved={(effect) => notify.done(describeEffect('Count saved', effect))}
    >
      <NumberField
        name="counted"
        label="Counted"
        unit="units"
        hint={`${balance.on_hand} expected`}
        autoFocus
      />
      <TextField name="reason" label="Reason" span={8} />
    </FormButton>
  );
}

export function Balances({ itemId }: { itemId: number }): ReactNode {
  const columns: Columns<Balance> = [
    textColumn('Warehouse', (balance) => balance.warehouse_name),
    textColumn('Location', (balance) => balance.location_name),
    textColumn('Kind', (balance) => titleCase(balance.location_kind)),
    textColumn('Lot', (balance) => balance.lot_code),
    dayColumn('Expiry', (balance) => balance.expires_on),
    numberColumn('On hand', (balance) => balance.on_hand),
    numberColumn('Allocated', (balance) => balance.allocated),
    numberColumn('Available', (balance) => balance.available),
    column('', (balance) => <CountButton itemId={itemId} balance={balance} />, {
      width: 90,
      align: 'right',
    }),
  ];
  return (
    <DataTable
      list={useList(api.stock.balances, 'balances', { id: itemId }, { isInAddress: false })}
      columns={columns}
      isBrief
    />
  );
}

const MOVEMENT_COLUMNS: Columns<Movement> = [
  instantColumn('When', (movement) => movement.created_at),
  textColumn('What', (movement) => titleCase(movement.kind), 100),
  numberColumn('Units', ({ quantity }) => (quantity > 0 ? `+${quantity}` : quantity), 80),
  textColumn('Warehouse', (movement) => movement.warehouse_name),
  textColumn('Location', (movement) => movement.location_name),
  textColumn('Lot', (movement) => movement.lot_code, 100),
  column('Reason', ({ booking_id, reason }) =>
    booking_id ? <Link to={paths.order(booking_id)}>{reason}</Link> : reason,
  ),
  textColumn('Who', (movement) => movement.user_name),
];

export function Movements({ itemId }: { itemId: number }): ReactNode {
  return (
    <DataTable
      list={useList(api.stock.movements, 'movements', { id: itemId }, { isInAddress: false })}
      columns={MOVEMENT_COLUMNS}
      isBrief
    />
  );
}
