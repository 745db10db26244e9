import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { WalletKind, WalletTransaction } from '#shared/api/wallets.ts';
import { showDollars } from '#shared/rules/money.ts';
import { notify } from '#renderer/data/notices.ts';
import { useList } from '#renderer/data/use-list.ts';
import { column, instantColumn, moneyColumn, textColumn } from '#renderer/ui/columns.tsx';
import { DataTable } from '#renderer/ui/DataTable.tsx';
import type { Columns } from '#renderer/ui/table/column.ts';
import { MoneyField, TextField } from '#renderer/ui/form/fields.tsx';
import { FormButton, PRIMARY } from '#renderer/ui/form/FormButton.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { Toolbar } from '#renderer/ui/Toolbar.tsx';

export const KIND_LABELS: Record<WalletKind, string> = {
  top_up: 'Top-up',
  refund: 'Refund',
  overpayment: 'Overpayment',
  credit_note: 'Credit note',
  voided: 'Returned from a void invoice',
  applied: 'Applied to an invoice',
  reversal: 'Payment reversed',
  taken_back: 'Taken back from an invoice',
};

const COLUMNS: Columns<WalletTransaction> = [
  instantColumn('Date', (entry) => entry.created_at),
  textColumn('Transaction', (entry) => KIND_LABELS[entry.kind], 220),
  column(
    'Invoice',
    ({ invoice_id, invoice_no }) =>
      invoice_id && <Link to={paths.invoice(invoice_id)}>{invoice_no}</Link>,
    { width: 120 },
  ),
  textColumn('Note', (entry) => entry.note),
  moneyColumn('Amount', (entry) => entry.amount),
  moneyColumn('Balance', (entry) => entry.balance),
];

export function Wallet({ organisationId: id }: { organisationId: number }): ReactNode {
  const list = useList(api.invoices.wallet.statement, 'organisation_wallet_transactions', { id });
  const balance = list.reply?.balance;
  const fields = (
    <>
      <MoneyField name="amount" label="Amount" autoFocus />
      <TextField name="note" label="Note" span={8} />
    </>
  );
  const actions = (
    <>
      <FormButton
        title="Refund"
        submitLabel="Record refund"
        refusal={balance === '0.00' ? 'The wallet is empty' : undefined}
        endpoint={api.invoices.wallet.post}
        fixed={{ id, kind: 'refund' }}
        onSaved={() => notify.done('Refund is recorded')}
      >
        {fields}
      </FormButton>
      <FormButton
        title="Top up"
        submitLabel="Record top-up"
        button={PRIMARY}
        endpoint={api.invoices.wallet.post}
        fixed={{ id, kind: 'top_up' }}
        onSaved={() => notify.done('Top-up is recorded')}
      >
        {fields}
      </FormButton>
    </>
  );
  return (
    <>
      <Toolbar actions={actions}>
        {balance && <strong>{`Balance: ${showDollars(balance)}`}</strong>}
        <span className="hint">Credit is used on the next invoice that is published.</span>
      </Toolbar>
      <DataTable list={list} columns={COLUMNS} />
    </>
  );
}
