import type { ButtonProps } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { InvoiceRow } from '#shared/api/invoices.ts';
import { invoiceWorkflow } from '#shared/rules/invoice-status.ts';
import { statusRefusal } from '#shared/rules/workflow.ts';
import { notify } from '#renderer/data/notices.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { useCommand } from '#renderer/data/use-command.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';

/** Deletes a draft, or voids a published invoice. */
export function CancelButton({
  invoice,
  ...button
}: { invoice: InvoiceRow } & Pick<ButtonProps, 'type' | 'size'>): ReactNode {
  const cancel = useCommand(api.invoices.cancel);
  const refusal =
    useRefusal()(api.invoices.cancel) ?? statusRefusal(invoiceWorkflow, 'cancel', invoice.status);
  const confirm = invoice.published
    ? {
        title: `Void ${invoice.invoice_no}?`,
        content: "Its charges can be billed again, and what was paid goes to the client's wallet.",
        answer: 'Void',
      }
    : {
        title: `Delete draft ${invoice.id}?`,
        content: 'Its charges can be billed again.',
        answer: 'Delete',
      };

  async function act(): Promise<void> {
    await cancel({ id: invoice.id, published: invoice.published });
    notify.done('Invoice is updated');
  }

  return (
    <ActionButton {...button} danger refusal={refusal} confirm={confirm} onAction={act}>
      {confirm.answer}
    </ActionButton>
  );
}
