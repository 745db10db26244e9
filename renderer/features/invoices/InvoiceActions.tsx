import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Invoice } from '#shared/api/invoices.ts';
import { download } from '#renderer/data/files.ts';
import { notify } from '#renderer/data/notices.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { useCommand } from '#renderer/data/use-command.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { CancelButton } from './CancelButton.tsx';

export function InvoiceActions({ invoice }: { invoice: Invoice }): ReactNode {
  const { id, actions } = invoice;
  const refusal = useRefusal();
  const writeOff = useCommand(api.invoices.writeOff);
  const reopen = useCommand(api.invoices.reopen);

  async function change(command: typeof reopen): Promise<void> {
    await command({ id });
    notify.done('Invoice is updated');
  }

  return (
    <>
      <CancelButton invoice={invoice} />
      {actions.includes('write_off') && (
        <ActionButton refusal={refusal(api.invoices.writeOff)} onAction={() => change(writeOff)}>
          Mark uncollected
        </ActionButton>
      )}
      {actions.includes('reopen') && (
        <ActionButton refusal={refusal(api.invoices.reopen)} onAction={() => change(reopen)}>
          Reopen
        </ActionButton>
      )}
      {invoice.attachment_url && (
        <ActionButton onAction={() => download(api.invoices.attachment, { id })}>
          Accounting Link
        </ActionButton>
      )}
      {invoice.details_present && (
        <ActionButton onAction={() => download(api.invoices.pdf, { id })}>Save PDF</ActionButton>
      )}
    </>
  );
}
