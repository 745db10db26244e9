import { Button, Flex, Form } from 'antd';
import { useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { SchemaForm, type SchemaFormProps } from './SchemaForm.tsx';
import { unsavedPage, useLeaveGuard } from './unsaved.ts';

interface PageFormProps<Schema extends z.ZodObject, Result> extends Omit<
  SchemaFormProps<Schema>,
  'onSubmit'
> {
  submitLabel?: string;
  /** Beside the submit button. */
  buttons?: ReactNode;
  onSubmit(input: z.input<Schema>): Promise<Result>;
  onSaved?(result: Result): void;
}

/** A form that fills a page or a tab. Leaving it with changes asks first. */
export function PageForm<Schema extends z.ZodObject, Result>(
  props: PageFormProps<Schema, Result>,
): ReactNode {
  const { submitLabel = 'Save', buttons, onSubmit, onSaved, children, ...formProps } = props;
  const [form] = Form.useForm();
  const [isBusy, setBusy] = useState(false);
  useLeaveGuard();

  async function submit(input: z.input<Schema>): Promise<void> {
    const result = await onSubmit(input);
    unsavedPage.forget();
    onSaved?.(result);
  }

  return (
    <div className="page-form">
      <SchemaForm
        {...formProps}
        form={form}
        onSubmit={submit}
        onBusy={setBusy}
        onEdit={unsavedPage.mark}
      >
        {children}
        <Flex className="span-12" gap={8}>
          <Button type="primary" htmlType="submit" loading={isBusy}>
            {submitLabel}
          </Button>
          {buttons}
        </Flex>
      </SchemaForm>
    </div>
  );
}
