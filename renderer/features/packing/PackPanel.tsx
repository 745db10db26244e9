import { CheckCircleFilled } from '@ant-design/icons';
import { Alert, Card, Flex, Form, Input, Select } from 'antd';
import type { ReactNode } from 'react';
import { addressLines } from '#shared/rules/address.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { contentsWeight, serialsOf } from '#shared/rules/packing.ts';
import { looseLines } from '#shared/rules/parcels.ts';
import { counted, joined } from '#shared/rules/text.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { Lines } from '#renderer/ui/Facts.tsx';
import {
  changePack,
  finishPack,
  hasOwnParcels,
  putAside,
  unitsLeft,
  type Pack,
} from './station.ts';

function Contents({ pack: { job, tally, serials } }: { pack: Pack }): ReactNode {
  return (
    <ul className="pack-lines" aria-label="Items">
      {job.lines.map((line) => {
        const { id, sku, name, barcode, places, quantity, is_prepacked } = line;
        const scanned = tally.get(id) ?? 0;
        return (
          <li key={id} className={scanned === quantity ? 'complete' : undefined}>
            <div>
              <strong>{name}</strong>
              <div>
                {joined(
                  [
                    is_prepacked ? 'Prepacked: no carton' : '',
                    places,
                    sku,
                    barcode,
                    ...serialsOf(line, serials),
                  ],
                  ' · ',
                )}
              </div>
            </div>
            <span className="count figure">
              {scanned === quantity && <CheckCircleFilled aria-hidden />}{' '}
              {`${scanned} / ${quantity}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function ParcelForm({ pack }: { pack: Pack }): ReactNode {
  const { job, cartonId, weight, serviceId } = pack;
  const carton = job.cartons.find(({ id }) => id === cartonId);
  const contents = contentsWeight(looseLines(job.lines));
  const left = unitsLeft(pack);
  return (
    <Form layout="vertical" component="div">
      <Form.Item
        label="Carton"
        extra={
          cartonId === undefined &&
          job.parcels
            .map(({ carton_name, contents }) =>
              joined(
                [
                  carton_name,
                  contents.map(({ quantity, sku }) => `${quantity} × ${sku}`).join(', '),
                ],
                ': ',
              ),
            )
            .join('. ')
        }
      >
        <Select
          aria-label="Carton"
          placeholder={hasOwnParcels(job) ? 'As the order has it' : 'None is big enough'}
          allowClear={hasOwnParcels(job)}
          value={cartonId}
          options={job.cartons.map(({ id, title, sku }) => ({
            value: id,
            label: `${title} (${sku})`,
          }))}
          onChange={(id) => changePack({ cartonId: id })}
        />
      </Form.Item>
      <Form.Item label="Parcel weight">
        <Input
          aria-label="Parcel weight"
          inputMode="numeric"
          suffix="g"
          placeholder={
            contents === undefined || !carton
              ? 'Weigh the parcel'
              : String(contents + carton.weight)
          }
          value={weight}
          onChange={({ target }) => changePack({ weight: target.value })}
          onPressEnter={({ currentTarget }) => currentTarget.blur()}
        />
      </Form.Item>
      <Form.Item
        label="Service"
        extra={job.booking.shipping_method && `The order asks for: ${job.booking.shipping_method}`}
      >
        <Select
          aria-label="Service"
          placeholder="As ordered, or the cheapest"
          allowClear
          value={serviceId}
          options={job.services.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(id) => changePack({ serviceId: id })}
        />
      </Form.Item>
      <Flex gap={8}>
        <ActionButton size="large" onAction={putAside}>
          Put aside
        </ActionButton>
        <ActionButton
          block
          type="primary"
          size="large"
          refusal={left > 0 ? `Scan ${counted(left, 'more item')} first` : undefined}
          onAction={finishPack}
        >
          Label and dispatch
        </ActionButton>
      </Flex>
    </Form>
  );
}

export function PackPanel({ pack }: { pack: Pack }): ReactNode {
  const { booking } = pack.job;
  return (
    <div className="pack-panel">
      <Card
        title={joined(
          [booking.reference, booking.organisation_name, orderNumber(booking.id)],
          ' · ',
        )}
      >
        {booking.note && (
          <Alert className="pack-note" type="warning" showIcon title={booking.note} />
        )}
        <Contents pack={pack} />
      </Card>
      <Card>
        <p className="pack-address">
          <Lines lines={[booking.contact_name, ...addressLines(booking, 'AU')]} />
        </p>
        <ParcelForm pack={pack} />
      </Card>
    </div>
  );
}
