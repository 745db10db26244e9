import { Form } from 'antd';
import { useState, type ReactNode } from 'react';
import { Field } from './Field.tsx';
import { LocationPicker, useOnlyWarehouse, WarehousePicker } from './pickers.tsx';

/** The field `location_id`, after a choice of the warehouse to look in. */
export function LocationFields({
  startIn,
  label = 'Location',
}: {
  startIn?: number;
  label?: string;
}): ReactNode {
  const form = Form.useFormInstance();
  const only = useOnlyWarehouse();
  const [chosen, setChosen] = useState(startIn);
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
      <Field name="location_id" label={label} span={4}>
        <LocationPicker
          key={warehouseId}
          warehouseId={warehouseId}
          disabled={warehouseId === undefined}
        />
      </Field>
    </>
  );
}
