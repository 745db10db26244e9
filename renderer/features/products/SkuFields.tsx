import type { ReactNode } from 'react';
import { FieldGroup, NumberField, TextField } from '#renderer/ui/form/fields.tsx';

export function MeasureFields(): ReactNode {
  return (
    <>
      <NumberField name="weight" label="Weight" unit="g" span={3} />
      <NumberField name="length" label="Length" unit="mm" span={3} />
      <NumberField name="width" label="Width" unit="mm" span={3} />
      <NumberField name="height" label="Height" unit="mm" span={3} />
    </>
  );
}

export function SkuFields(): ReactNode {
  return (
    <>
      <TextField name="sku" label="SKU" />
      <TextField name="barcode" label="Barcode" />
      <TextField name="name" label="Name" span={12} />
      <FieldGroup title="One unit. Picks are priced by its weight" />
      <MeasureFields />
    </>
  );
}

export function showSize({
  length,
  width,
  height,
}: Record<'length' | 'width' | 'height', number | null>): string {
  return length && width && height ? `${length} × ${width} × ${height} mm` : 'Not measured';
}
