import { App, Card, Flex, Form, Typography } from 'antd';
import { useState, type ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { PAYMENT_TYPES, type Invoice } from '#shared/api/invoices.ts';
import type { InputOf } from '#shared/contract/endpoint.ts';
import * as field from '#shared/contract/fields.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { formatCents, showDollars } from '#shared/rules/money.ts';
import { titleCase } from '#shared/rules/text.ts';
import { notify } from '#renderer/data/notices.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { useCommand } from '#renderer/data/use-command.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { MoneyField, optionsOf, SelectField } from '#renderer/ui/form/fields.tsx';
import { SchemaForm } from '#renderer/ui/form/SchemaForm.tsx';

function PaymentForm({ invoice }: { invoice: Invoice }): ReactNode {
  const [form] = Form.useForm<{ amount?: string }>();
  const [isBusy, setBusy] = useState(false);
  const { modal } = App.useApp();
  const pay = useCommand(api.invoices.pay);
  const refusal = useRefusal()(api.invoices.pay);

  async function submit(payment: InputOf<typeof api.invoices.pay>): Promise<void> {
    const excess = field.money.parse(payment.amount) - field.money.parse(invoice.balance);
    const question = {
      title: `This is ${showDollars(formatCents(excess))} more than is owed`,
      content: "The difference goes to the client's wallet, and is used on their next invoice.",
      okText: 'Record payment',
    };
    if (excess > 0 && !(await modal.confirm(question))) return;
    await pay(payment);
    form.resetFields(['amount']);
    notify.done('Payment added successfully');
  }

  /** On leaving the box: done on each key, typing "-20" would leave "020". */
  function forbidNegative(): void {
    if (String(form.getFieldValue('amount')).startsWith('-')) form.setFieldValue('amount', '0');
  }

  return (
    <SchemaForm
      schema={api.invoices.pay.input}
      form={form}
      fixed={{ id: invoice.id }}
      initial={{ payment_type: 'bank_transfer' }}
      onSubmit={submit}
      onBusy={setBusy}
    >
      <MoneyField name="amount" label="Amount" span={6} onBlur={forbidNegative} />
      <SelectField name="payment_type" label="Paid by" options={optionsOf(PAYMENT_TYPES)} />
      <ActionButton
        className="span-12"
        type="primary"
        refusal={refusal}
        onAction={() => !isBusy && form.submit()}
      >
        Add Payment
      </ActionButton>
    </SchemaForm>
  );
}

export function PaymentsCard({ invoice }: { invoice: Invoice }): ReactNode {
  const isPayable = invoice.actions.includes('pay');
  if (!isPayable && invoice.invoice_payments.length === 0) return null;
  return (
    <Card size="small" title="Amount Received">
      <Flex vertical gap={8}>
        {invoice.invoice_payments.map(({ id, amount, to_wallet, payment_type, paid_on }) => (
          <div key={id}>
            <Flex justify="space-between">
              <span>{`${showDay(paid_on)} · ${titleCase(payment_type)}`}</span>
              <span className="figure">{showDollars(amount)}</span>
            </Flex>
            {to_wallet !== '0.00' && (
              <Typography.Text type="secondary">{`${showDollars(to_wallet)} of this went to the wallet`}</Typography.Text>
            )}
          </div>
        ))}
        {isPayable && <PaymentForm invoice={invoice} />}
      </Flex>
    </Card>
  );
}
