import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import type { FieldProps } from './Field.tsx';
import { SelectField, TextField } from './fields.tsx';

export const DEFAULT_COUNTRY = { country_iso2: 'AU' };

export function CountryField(field: Partial<FieldProps> & { allowClear?: boolean }): ReactNode {
  const { data, isPending } = useReply(
    api.platform.countries,
    {},
    { staleTime: Infinity, gcTime: Infinity },
  );
  const options = (data?.countries ?? []).map(({ value, text }) => ({ value, label: text }));
  const hint = !isPending && options.length === 0 ? 'Something went wrong.' : undefined;
  return (
    <SelectField
      name="country_iso2"
      label="Country"
      options={options}
      loading={isPending}
      hint={hint}
      {...field}
    />
  );
}

export function AddressFields({
  country = <CountryField span={3} />,
}: {
  country?: ReactNode;
}): ReactNode {
  return (
    <>
      <TextField name="address_1" label="Address line 1" />
      <TextField name="address_2" label="Address line 2" />
      <TextField name="suburb" label="Suburb" span={3} />
      <TextField name="state" label="State" span={3} />
      <TextField name="postal_code" label="Postcode" span={3} /> {country}
    </>
  );
}

export function TimeZoneField(field: Partial<FieldProps>): ReactNode {
  const options = ['UTC', ...Intl.supportedValuesOf('timeZone')].map((value) => ({
    value,
    label: value.replaceAll('_', ' '),
  }));
  return <SelectField name="time_zone" label="Time zone" options={options} {...field} />;
}
