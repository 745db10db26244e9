import { keepPreviousData } from '@tanstack/react-query';
import { Select, type SelectProps } from 'antd';
import { useState, type ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { MAX_PAGE_SIZE } from '#shared/contract/paging.ts';
import { useReply } from '#renderer/data/use-reply.ts';

export type PickerProps = Omit<SelectProps, 'options' | 'showSearch'>;

interface Named {
  id: number;
  name: string;
}

const WHILE_TYPING = { placeholderData: keepPreviousData };

function toOptions(rows: readonly Named[] = []): SelectProps['options'] {
  return [...new Map(rows.map(({ id, name }) => [id, { value: id, label: name }])).values()];
}

/** A select whose options the server finds as the user types. */
function SearchSelect({
  rows,
  onSearch,
  ...select
}: PickerProps & { rows?: Named[]; onSearch(text: string): void }): ReactNode {
  return (
    <Select
      showSearch={{ filterOption: false, onSearch }}
      onOpenChange={(isOpen) => !isOpen && onSearch('')}
      options={toOptions(rows)}
      {...select}
    />
  );
}

export function OrganisationPicker(select: PickerProps): ReactNode {
  const [name, setName] = useState('');
  const ids = [select.value ?? []].flat() as number[];
  const found = useReply(api.organisations.names, { name }, WHILE_TYPING).data?.organisations ?? [];
  // The chosen ones need their names even when the search does not find them.
  const chosen =
    useReply(api.organisations.names, { ids }, { enabled: ids.length > 0 && name === '' }).data
      ?.organisations ?? [];
  return <SearchSelect rows={[...found, ...chosen]} onSearch={setName} {...select} />;
}

export function LocationPicker({
  warehouseId,
  ...select
}: PickerProps & { warehouseId: number | undefined }): ReactNode {
  const [name, setName] = useState('');
  const input = { warehouse_id: warehouseId ?? 0, name };
  const { data } = useReply(api.locations.list, input, {
    ...WHILE_TYPING,
    enabled: warehouseId !== undefined,
  });
  const rows = data?.locations.map((each) => ({
    id: each.id,
    name: each.kind === 'pick' ? each.name : `${each.name} (${each.kind})`,
  }));
  const notFoundContent = name
    ? 'Location not found. Try again or search by row'
    : 'This warehouse has no locations yet';
  return (
    <SearchSelect rows={rows} onSearch={setName} notFoundContent={notFoundContent} {...select} />
  );
}

/** Undefined while loading. */
export function useWarehouses(): Named[] | undefined {
  return useReply(api.warehouses.list, { per_page: MAX_PAGE_SIZE }).data?.warehouses;
}

export function WarehousePicker(select: PickerProps): ReactNode {
  return (
    <Select
      showSearch={{ optionFilterProp: 'label' }}
      options={toOptions(useWarehouses())}
      notFoundContent="Add a warehouse first"
      {...select}
    />
  );
}

/** Spares the user a choice while there is only one warehouse. */
export function useOnlyWarehouse(): number | undefined {
  const warehouses = useWarehouses();
  return warehouses?.length === 1 ? warehouses[0]?.id : undefined;
}
