import './packing.css';
import { Button, Card, Table } from 'antd';
import { useAtomValue } from 'jotai';
import { useEffect, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { OrderRow } from '#shared/api/orders.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { contentsWeight } from '#shared/rules/packing.ts';
import { counted } from '#shared/rules/text.ts';
import { useList } from '#renderer/data/use-list.ts';
import { printerName, workstationAtom } from '#renderer/data/workstation.ts';
import { column, instantColumn, textColumn } from '#renderer/ui/columns.tsx';
import { DataTable, type Columns } from '#renderer/ui/DataTable.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { PrintQueue } from '#renderer/ui/PrintQueue.tsx';
import { ScanPrompt } from '#renderer/ui/ScanPrompt.tsx';
import { OrderStatusTag } from '../orders/OrderStatusTag.tsx';
import { PackPanel } from './PackPanel.tsx';
import {
  awaitedSerial,
  hasOwnParcels,
  putAside,
  scan,
  stationAtom,
  unitsLeft,
  type Pack,
} from './station.ts';

const ORDER_COLUMNS: Columns<OrderRow> = [
  textColumn('Reference', (order) => order.reference, 160),
  textColumn('Number', (order) => orderNumber(order.id), 120),
  column('Status', (order) => <OrderStatusTag order={order} />, { width: 110 }),
  textColumn('Organisation', (order) => order.organisation_name),
  textColumn('Recipient', (order) => order.contact_name),
  instantColumn('Received', (order) => order.created_at),
  column(
    '',
    (order) => (
      <Button size="small" onClick={() => void scan(orderNumber(order.id))}>
        Pack
      </Button>
    ),
    { width: 80, align: 'right' },
  ),
];

function nextStep(pack: Pack | undefined): string {
  if (!pack) return 'Scan an order';
  const unserialled = awaitedSerial(pack);
  if (unserialled) return `Scan the serial number of ${unserialled.sku}`;
  const left = unitsLeft(pack);
  if (left > 0) return `Scan ${counted(left, 'item')}`;
  if (pack.cartonId === undefined && hasOwnParcels(pack.job))
    return pack.job.parcels.some((each) => each.parcel_material_id)
      ? 'Scan a carton'
      : 'Press Label and dispatch';
  if (pack.weight === '' && contentsWeight(pack.job.lines) === undefined)
    return 'Type the weight in grams';
  const carton = pack.job.cartons.find(({ id }) => id === pack.cartonId);
  return carton ? `Scan the carton: ${carton.sku}` : 'Scan the carton';
}

function ReadyOrders(): ReactNode {
  const list = useList(
    api.orders.list,
    'bookings',
    { statuses: ['ready'], oldest_first: true },
    { isInAddress: false },
  );
  return (
    <Card size="small" title="Ready to pack, oldest first">
      <DataTable list={list} columns={ORDER_COLUMNS} isBrief />
    </Card>
  );
}

function Waiting({ choices }: { choices: readonly OrderRow[] }): ReactNode {
  if (choices.length === 0) return <ReadyOrders />;
  return (
    <Card size="small">
      <Table
        size="small"
        rowKey="id"
        pagination={false}
        columns={ORDER_COLUMNS}
        dataSource={[...choices]}
      />
    </Card>
  );
}

export function PackingStation(): ReactNode {
  const { pack, choices, feedback } = useAtomValue(stationAtom);
  const printer = printerName(useAtomValue(workstationAtom), 'label');
  const { code } = (useLocation().state ?? {}) as { code?: string };
  useEffect(() => {
    if (code) void scan(code);
    // A count must not outlive the packer who made it, or the box on the bench.
    return () => void putAside();
  }, [code]);

  const printerLink = (
    <Link to={`${paths.settings}/workstation`}>
      {printer ? `Printer: ${printer}` : 'No printer: labels are saved as PDFs'}
    </Link>
  );
  return (
    <Page title="Packing" crumbs={['Manage', 'Packing']} actions={printerLink}>
      <ScanPrompt
        step={nextStep(pack)}
        feedback={feedback}
        help="Scan the barcode on its packing list, or type its reference and press Enter."
        onScan={(scanned) => void scan(scanned)}
      />
      <PrintQueue recent={pack ? 0 : 3} />
      {pack ? <PackPanel pack={pack} /> : <Waiting choices={choices} />}
    </Page>
  );
}
