import type { ButtonProps } from 'antd';
import type { ReactNode } from 'react';
import type { Endpoint, InputOf } from '#shared/contract/endpoint.ts';
import { NumberField, SelectField } from './form/fields.tsx';
import { FormButton } from './form/FormButton.tsx';

const STOCKS = [
  { value: 'sheet', label: 'A4 sheets of 14 (99 × 38 mm)' },
  { value: 'roll', label: 'Roll (100 × 50 mm)' },
];

interface LabelsButtonProps<E extends Endpoint> {
  endpoint: E;
  input: Partial<InputOf<E>>;
  /** What the labels are for. */
  subject: string;
  button?: Pick<ButtonProps, 'type' | 'size'>;
  refusal?: string;
}

export function LabelsButton<E extends Endpoint>({
  input,
  subject,
  ...rest
}: LabelsButtonProps<E>): ReactNode {
  return (
    <FormButton
      {...rest}
      label="Barcodes"
      title={`Barcode labels for ${subject}`}
      submitLabel="Save PDF"
      fixed={input}
      initial={{ stock: 'sheet', copies: 1 }}
    >
      <SelectField
        name="stock"
        label="Labels"
        span={8}
        options={STOCKS}
        hint="Print the PDF at actual size"
      />
      {'copies' in rest.endpoint.input.shape && <NumberField name="copies" label="Copies" />}
    </FormButton>
  );
}
