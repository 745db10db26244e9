import { Button, Form, type ButtonProps } from 'antd';
import { useAtomValue } from 'jotai';
import { useState, type ReactNode } from 'react';
import type { LabelStock } from '#shared/contract/barcode-labels.ts';
import type { InputOf } from '#shared/contract/endpoint.ts';
import { download } from '#renderer/data/files.ts';
import { printWithNotice, type FileEndpoint } from '#renderer/data/printing.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { printerName, workstationAtom } from '#renderer/data/workstation.ts';
import { ActionButton } from './ActionButton.tsx';
import { Dialog } from './Dialog.tsx';
import { NumberField, SelectField } from './form/fields.tsx';
import { SchemaForm } from './form/SchemaForm.tsx';

const STOCKS = [
  { value: 'sheet', label: 'A4 sheets of 14 (99 × 38 mm)' },
  { value: 'roll', label: 'Roll (100 × 50 mm)' },
];

interface LabelsProps<E extends FileEndpoint> {
  endpoint: E;
  input: Partial<InputOf<E>>;
  /** What the labels are for. */
  subject: string;
}

function LabelsDialog<E extends FileEndpoint>({
  endpoint,
  input,
  subject,
  onClose,
}: LabelsProps<E> & { onClose(): void }): ReactNode {
  const [form] = Form.useForm();
  const [isBusy, setBusy] = useState(false);
  const paper = Form.useWatch<LabelStock>('stock', form) === 'roll' ? 'label' : 'document';
  const printer = printerName(useAtomValue(workstationAtom), paper);
  const title = `Barcode labels for ${subject}`;

  async function printLabels(): Promise<void> {
    // A field that is wrong says so itself.
    const values = (await form.validateFields().catch(() => undefined)) as object | undefined;
    if (!values) return;
    await printWithNotice({ endpoint, input: { ...values, ...input } as InputOf<E>, title, paper });
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <ActionButton
        refusal={printer ? undefined : `Choose a ${paper} printer in Settings, This computer`}
        onAction={printLabels}
      >
        Print
      </ActionButton>
      <Button type="primary" loading={isBusy} onClick={form.submit}>
        Save PDF
      </Button>
    </>
  );
  return (
    <Dialog centered width={680} title={title} footer={footer} onCancel={onClose}>
      <SchemaForm<E['input']>
        schema={endpoint.input}
        form={form}
        fixed={input}
        initial={{ stock: 'sheet', copies: 1 }}
        onSubmit={(chosen) => download(endpoint, chosen).then(onClose)}
        onBusy={setBusy}
      >
        <SelectField
          name="stock"
          label="Labels"
          span={8}
          options={STOCKS}
          hint={
            printer ? `Load these in the ${paper} printer to print` : 'Print the PDF at actual size'
          }
        />
        {'copies' in endpoint.input.shape && <NumberField name="copies" label="Copies" />}
      </SchemaForm>
    </Dialog>
  );
}

interface LabelsButtonProps<E extends FileEndpoint> extends LabelsProps<E> {
  button?: Pick<ButtonProps, 'type' | 'size'>;
  label?: string;
  refusal?: string;
}

export function LabelsButton<E extends FileEndpoint>({
  button,
  label = 'Barcodes',
  refusal,
  ...labels
}: LabelsButtonProps<E>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const roleRefusal = useRefusal()(labels.endpoint);
  return (
    <>
      <ActionButton {...button} refusal={roleRefusal ?? refusal} onAction={() => setOpen(true)}>
        {label}
      </ActionButton>
      {isOpen && <LabelsDialog {...labels} onClose={() => setOpen(false)} />}
    </>
  );
}
