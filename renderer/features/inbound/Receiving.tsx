import { Card } from 'antd';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { fold } from '#shared/rules/text.ts';
import { notify } from '#renderer/data/notices.ts';
import { call } from '#renderer/data/transport.ts';
import { useList } from '#renderer/data/use-list.ts';
import { column, textColumn } from '#renderer/ui/columns.tsx';
import { DataTable, type Columns } from '#renderer/ui/DataTable.tsx';
import { Field } from '#renderer/ui/form/Field.tsx';
import { NumberField } from '#renderer/ui/form/fields.tsx';
import { FormButton, IN_ROW } from '#renderer/ui/form/FormButton.tsx';
import { LocationPicker } from '#renderer/ui/form/pickers.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { ScanPrompt, type Feedback } from '#renderer/ui/ScanPrompt.tsx';
import { play } from '#renderer/ui/sounds.ts';
import { ORDER_COLUMNS } from '../orders/order-columns.tsx';
import { announce } from '../stock/effect.ts';
import { describeWaiting } from './receiving-desk.ts';

type PutBack = ReplyOf<typeof api.stock.putBacks>['put_backs'][number];

const PUT_BACK_COLUMNS: Columns<PutBack> = [
  textColumn<PutBack>('What', describeWaiting),
  textColumn('Organisation', (line) => line.organisation_name),
  textColumn('Now in', (line) => `${line.location_name}, ${line.warehouse_name}`),
  textColumn('Kept in', (line) => line.home?.name ?? 'Check its condition', 160),
  column(
    '',
    (line) => (
      <FormButton
        label="Put back"
        title={`Put back ${describeWaiting(line)}`}
        submitLabel="Put back"
        button={IN_ROW}
        endpoint={api.stock.move}
        fixed={{ id: line.item_id, balance_id: line.id, reason: 'Put back' }}
        initial={{ quantity: line.quantity, location_id: line.home?.id }}
        onSaved={announce('Put back')}
      >
        <Field name="location_id" label="Location">
          <LocationPicker warehouseId={line.warehouse_id} initialLabel={line.home?.name} />
        </Field>
        <NumberField name="quantity" label="Quantity" />
      </FormButton>
    ),
    { width: 90, align: 'right' },
  ),
];

function PutBacks(): ReactNode {
  const list = useList(api.stock.putBacks, 'put_backs', {}, { isInAddress: false });
  if (list.total === 0 && !list.error) return null;
  return (
    <Card size="small" title="To put back on the shelves">
      <DataTable list={list} columns={PUT_BACK_COLUMNS} isBrief />
    </Card>
  );
}

export function Receiving(): ReactNode {
  const navigate = useNavigate();
  const [feedback, setFeedback] = useState<Feedback>();
  const due: InputOf<typeof api.orders.list> = {
    booking_type: 'inbound',
    statuses: ['expected', 'arrived'],
    oldest_first: true,
  };
  const list = useList(api.orders.list, 'bookings', due);

  async function open(scan: string): Promise<void> {
    const code = scannedText(scan);
    const { bookings } = await call(api.orders.list, { ...due, search: code });
    const [order, another] = bookings.filter(({ id, reference, tracking_id }) =>
      [orderNumber(id), reference, tracking_id ?? ''].map(fold).includes(fold(code)),
    );
    if (order && !another) return navigate(paths.order(order.id));
    play('wrong');
    return setFeedback({
      sound: 'wrong',
      text: order
        ? `More than one order is called ${code}. Choose it below.`
        : `Nothing called ${code} is expected.`,
    });
  }
  return (
    <Page title="Receiving" crumbs={['Manage', 'Receiving']}>
      <ScanPrompt
        step="Scan a box"
        feedback={feedback}
        help="Scan its inbound label or its tracking number, or type its reference."
        onScan={(code) => void open(code).catch(notify.failed)}
      />
      <PutBacks />
      <Card size="small" title="Expected, oldest first">
        <DataTable list={list} columns={ORDER_COLUMNS} isBrief />
      </Card>
    </Page>
  );
}
