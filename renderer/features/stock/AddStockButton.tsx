import { Form, type ButtonProps } from 'antd';
import { useState, type ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Item } from '#shared/api/products.ts';
import { notify } from '#renderer/data/notices.ts';
import { Field } from '#renderer/ui/form/Field.tsx';
import { DateField, NumberField, TextField } from '#renderer/ui/form/fields.tsx';
import { FormButton } from '#renderer/ui/form/FormButton.tsx';
import { LocationPicker, useOnlyWarehouse, WarehousePicker } from '#renderer/ui/form/pickers.tsx';
import { describeEffect } from './effect.ts';

function LocationFields(): ReactNode {
  const form = Form.useFormInstance();
  const only = useOnlyWarehouse();
  const [chosen, setChosen] = useState<number>();
  const warehouseId = chosen ?? only;

  function choose(id: number): void {
    setChosen(id);
    form.resetFields(['location_id']);
  }

  return (
    <>
      <Form.Item className="span-4" label="Warehouse" required>
        <WarehousePicker aria-label="Warehouse" value={warehouseId} onChange={choose} />
      </Form.Item>
      <Field name="location_id" label="Location" span={4}>
        <LocationPicker
          key={warehouseId}
          warehouseId={warehouseId}
          disabled={warehouseId === undefined}
        />
      </Field>
    </>
  );
}

export function AddStockButton({
  item,
  button,
}: {
  item: Item;
  button: Pick<ButtonProps, 'type' | 'size'>;
}): ReactNode {
  return (
    <FormButton
      label="Add stock"
      title={`Add stock of ${item.sku}`}
      submitLabel="Add stock"
      button={button}
      endpoint={api.stock.add}
      fixed={{ id: item.id }}
      onSaved={(effect) => notify.done(describeEffect('Stock added', effect))}
    >
      <LocationFields />
      <NumberField name="quantity" label="Quantity" unit="units" />
      <TextField name="lot_code" label="Lot" span={4} />
      <DateField name="expires_on" label="Expiry" span={4} />
      <TextField name="reason" label="Note" span={4} placeholder="Delivery docket" />
    </FormButton>
  );
}
