import { Card } from 'antd';
import type { ReactNode } from 'react';
import type { SentOrder } from '#shared/api/packing.ts';
import { describeParcel } from './pack.ts';
import './packing.css';

/** Each label of a multi-parcel order says "1 of 3". This says which box that is. */
export function LabelGuide({ sent: { reference, parcels } }: { sent: SentOrder }): ReactNode {
  if (parcels.length < 2) return null;
  return (
    <Card size="small" title={`Which label goes on which box of ${reference}`}>
      <ul className="pack-lines" aria-label="Labels">
        {parcels
          .map((parcel, index) => ({ parcel, place: `${index + 1} of ${parcels.length}` }))
          .map(({ parcel, place }) => (
            <li key={place}>
              <strong>{place}</strong>
              <div>{`${describeParcel(parcel)} (${parcel.weight} g)`}</div>
            </li>
          ))}
      </ul>
    </Card>
  );
}
