import type { ButtonProps } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Item } from '#shared/api/products.ts';
import { titleCase } from '#shared/rules/text.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { archivedRefusal } from '#renderer/ui/DeleteButton.tsx';
import { DateField, NumberField, SelectField, TextField } from '#renderer/ui/form/fields.tsx';
import { FormButton } from '#renderer/ui/form/FormButton.tsx';
import { LocationFields } from '#renderer/ui/form/LocationFields.tsx';
import { announce } from './effect.ts';

function Fields({ item }: { item: Item }): ReactNode {
  const types = useReply(api.products.types.list, { id: item.id }).data?.types ?? [];
  const options = types.map(({ id, kind, units }) => ({
    value: id,
    label: `${titleCase(kind)}s of ${units}`,
  }));
  return (
    <>
      <LocationFields />
      <NumberField name="quantity" label="Quantity" unit={types.length === 0 ? 'units' : ''} />
      {types.length > 0 && (
        <SelectField
          name="item_type_id"
          label="Counted in"
          span={12}
          allowClear
          placeholder="Single units"
          options={options}
        />
      )}
      <TextField
        name="lot_code"
        label="Lot"
        span={4}
        hint={item.tracks_lots ? 'This SKU needs one' : undefined}
      />
      <DateField name="expires_on" label="Expiry" span={4} />
      <TextField name="reason" label="Note" span={4} placeholder="Delivery docket" />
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
      refusal={archivedRefusal(item.is_archived)}
      endpoint={api.stock.add}
      fixed={{ id: item.id }}
      onSaved={announce('Stock added')}
    >
      <Fields item={item} />
    </FormButton>
  );
}
