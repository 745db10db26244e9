import { Alert, Flex, Table } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { HandlingSuggestion } from '#shared/api/packing.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { column, moneyColumn, numberColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';

type Parcel = ReplyOf<typeof api.packing.suggestHandling>['parcels'][number] & { id: number };

const COLUMNS: Columns<Parcel> = [
  textColumn('Carton', (parcel) => parcel.carton_name, 180),
  column('Contents', ({ contents }) =>
    contents.map(({ quantity, sku }) => `${quantity} × ${sku}`).join(', '),
  ),
  numberColumn('Weight (g)', (parcel) => parcel.weight),
  textColumn('Service', (parcel) => parcel.service_name, 220),
  moneyColumn('Freight and carton', (parcel) => parcel.amount, 160),
];

function warningsOf(
  { oversize, unmeasured }: Omit<HandlingSuggestion, 'parcels'>,
  parcels: number,
): string[] {
  return [
    oversize.length > 0 && `No carton can be sent with ${oversize.join(', ')} in it.`,
    unmeasured.length > 0 &&
      `This may be wrong until ${unmeasured.join(', ')} can be weighed and measured.`,
    parcels > 1 && 'An order is packed as one parcel. Split this one, or add a larger carton.',
  ].filter((warning) => warning !== false);
}

export function SuggestedCartons({ id }: { id: number }): ReactNode {
  return (
    <Loaded query={useReply(api.packing.suggestHandling, { id })}>
      {({ parcels, ...rest }) => (
        <Flex vertical gap={8}>
          {warningsOf(rest, parcels.length).map((warning) => (
            <Alert key={warning} type="warning" showIcon title={warning} />
          ))}
          <Table
            size="small"
            rowKey="id"
            pagination={{ hideOnSinglePage: true, pageSize: 25 }}
            columns={COLUMNS}
            dataSource={parcels.map((parcel, index) => ({ ...parcel, id: index }))}
          />
        </Flex>
      )}
    </Loaded>
  );
}
