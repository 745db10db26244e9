import { Form, type FormInstance } from 'antd';
import { createContext, useId, useMemo, type ReactNode } from 'react';
import type { z } from 'zod';
import { failureOf, fieldErrorsOf, type FieldErrors } from '#shared/contract/failure.ts';
import { notify } from '#renderer/data/notices.ts';

export interface FormRules {
  schema: z.ZodObject;
  fixed: object;
  /** False where every blank field just says "This field is required". */
  namesRequiredFields: boolean;
}

export const FormRulesContext = createContext<FormRules | undefined>(undefined);

export interface SchemaFormProps<Schema extends z.ZodObject> {
  schema: Schema;
  /** Sent with the fields, and not shown. */
  fixed?: Partial<z.input<Schema>>;
  initial?: object;
  namesRequiredFields?: boolean;
  /** A failure's field errors land on their fields, and any other goes to the notice bar. */
  onSubmit(input: z.input<Schema>): Promise<unknown>;
  children: ReactNode;
}

interface Wiring {
  form: FormInstance;
  onBusy(isBusy: boolean): void;
  onEdit?: () => void;
}

function namePath(field: string): (string | number)[] {
  return field.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part));
}

/** True if every error found a field to show on. */
function placeErrors(form: FormInstance, errors: FieldErrors): boolean {
  const shown = new Set(form.getFieldsError().map(({ name }) => name.join('.')));
  const placed = Object.entries(errors).filter(([field]) => shown.has(field));
  form.setFields(placed.map(([field, messages]) => ({ name: namePath(field), errors: messages })));
  return placed.length > 0 && placed.length === Object.keys(errors).length;
}

export function problemsIn({ schema, fixed }: FormRules, values: object): FieldErrors {
  const { error } = schema.safeParse({ ...values, ...fixed });
  return error ? fieldErrorsOf(error) : {};
}

/** A form whose fields are checked by the schema that the server checks them by. */
export function SchemaForm<Schema extends z.ZodObject>(
  props: SchemaFormProps<Schema> & Wiring,
): ReactNode {
  const {
    schema,
    fixed,
    initial,
    namesRequiredFields = true,
    form,
    onSubmit,
    onBusy,
    onEdit,
    children,
  } = props;
  const rules = useMemo(
    () => ({ schema, fixed: fixed ?? {}, namesRequiredFields }),
    [schema, fixed, namesRequiredFields],
  );

  async function submit(values: object): Promise<void> {
    onBusy(true);
    try {
      await onSubmit({ ...values, ...fixed } as z.input<Schema>);
    } catch (error) {
      if (!placeErrors(form, failureOf(error).errors)) notify.failed(error);
    }
    onBusy(false);
  }

  return (
    <FormRulesContext value={rules}>
      <Form
        className="form-grid"
        name={useId()}
        form={form}
        layout="vertical"
        initialValues={initial}
        noValidate
        scrollToFirstError={{ focus: true }}
        onValuesChange={onEdit}
        onFinish={(values: object) => void submit(values)}
      >
        {children}
        {/* Lets Enter submit a form whose visible button is outside it. */}
        <button type="submit" hidden aria-label="Submit" />
      </Form>
    </FormRulesContext>
  );
}
