import { DatePicker, Input, Select, Switch, type InputProps, type SelectProps } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { titleCase } from '#shared/rules/text.ts';
import { Field, type FieldProps } from './Field.tsx';

type TextOptions = Pick<
  InputProps,
  'placeholder' | 'type' | 'autoFocus' | 'prefix' | 'suffix' | 'inputMode'
>;

export function TextField({
  name,
  label,
  within,
  span,
  hint,
  ...input
}: FieldProps & TextOptions): ReactNode {
  return (
    <Field name={name} label={label} within={within} span={span} hint={hint} isTyped>
      <Input aria-label={label} autoComplete="off" {...input} />
    </Field>
  );
}

/** Numbers stay as typed until the schema reads them, so none is rounded or dropped unseen. */
export function NumberField({
  unit,
  ...field
}: FieldProps & TextOptions & { unit?: string }): ReactNode {
  return <TextField inputMode="decimal" span={4} suffix={unit} {...field} />;
}

export function MoneyField(field: FieldProps & TextOptions): ReactNode {
  return <NumberField prefix="$" {...field} />;
}

/** `isOptional` leaves a blank password out of what is sent. */
export function PasswordField({
  isOptional = false,
  ...field
}: FieldProps & { isOptional?: boolean }): ReactNode {
  return (
    <Field
      {...field}
      isTyped
      required={!isOptional}
      normalize={(value: string) => value || undefined}
    >
      <Input.Password autoComplete="off" />
    </Field>
  );
}

export function optionsOf(values: readonly string[]): SelectProps['options'] {
  return values.map((value) => ({ value, label: titleCase(value) }));
}

export function SelectField({
  name,
  label,
  within,
  span,
  hint,
  ...select
}: FieldProps & SelectProps): ReactNode {
  return (
    // Null clears a stored value, where undefined would leave it as it is.
    <Field
      name={name}
      label={label}
      within={within}
      span={span}
      hint={hint}
      normalize={(value: unknown) => value ?? null}
    >
      <Select aria-label={label} showSearch={{ optionFilterProp: 'label' }} {...select} />
    </Field>
  );
}

export function SwitchField(field: FieldProps): ReactNode {
  return (
    <Field {...field} valuePropName="checked">
      <Switch />
    </Field>
  );
}

/** The first is how dates are shown. The rest may be typed too. */
export const DATE_FORMATS = ['DD/MM/YYYY', 'D/M/YYYY', 'YYYY-MM-DD'];

export function DateField(field: FieldProps): ReactNode {
  return (
    <Field
      {...field}
      getValueProps={(day: string | null | undefined) => ({ value: day ? dayjs(day) : null })}
      normalize={(day: Dayjs | null) => day?.format('YYYY-MM-DD') ?? null}
    >
      <DatePicker className="full-width" format={DATE_FORMATS} placeholder="DD/MM/YYYY" />
    </Field>
  );
}

export function FieldGroup({ title }: { title: string }): ReactNode {
  return <h3 className="field-group span-12">{title}</h3>;
}
