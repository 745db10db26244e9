import { sql } from 'kysely';
import { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { WalletKind } from '#shared/api/wallets.ts';
import type { Paging } from '#shared/contract/paging.ts';
import { invoiceNumber } from '#shared/rules/invoice-status.ts';
import { formatCents, showDollars, type Cents } from '#shared/rules/money.ts';
import type { Command } from '#server/core/command.ts';
import { recordHistory } from '#server/core/history.ts';
import { conflict, invalidField } from '#server/core/refusal.ts';
import { readPage, total } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { command, type Handlers } from '#server/http/handler.ts';
import { organisations } from '../organisations/index.ts';

export async function walletBalance(db: Db, organisationId: number): Promise<Cents> {
  const { balance } = await db
    .selectFrom('wallet_transactions')
    .select(total('amount').as('balance'))
    .where('organisation_id', '=', organisationId)
    .executeTakeFirstOrThrow();
  return balance;
}

/** A negative amount uses credit. Zero posts nothing. */
export async function postToWallet(
  { trx, now }: Command,
  { id: invoice_id, organisation_id }: { id: number | null; organisation_id: number },
  kind: WalletKind,
  amount: Cents,
  note: string = '',
): Promise<void> {
  if (amount === 0) return;
  await trx
    .insertInto('wallet_transactions')
    .values({ organisation_id, invoice_id, kind, amount, note, created_at: now.toISOString() })
    .execute();
}

/** What an invoice has put into the wallet, less what it has taken. */
export async function walletNetOf(
  db: Db,
  { id, organisation_id }: Stored<'invoices'>,
): Promise<Cents> {
  const { net } = await db
    .selectFrom('wallet_transactions')
    .select(total('amount').as('net'))
    .where('organisation_id', '=', organisation_id)
    .where('invoice_id', '=', id)
    .executeTakeFirstOrThrow();
  return net;
}

export async function walletStatement(
  db: Db,
  id: number,
  paging: Paging,
): Promise<z.input<typeof api.invoices.wallet.statement.reply>> {
  await organisations.find(db, { id });
  const entries = db
    .selectFrom('wallet_transactions as entry')
    .leftJoin('invoices', 'invoices.id', 'invoice_id')
    .selectAll('entry')
    .select(['sequence', sql<Cents>`sum(amount) over (order by entry.id)`.as('balance')])
    .where('entry.organisation_id', '=', id)
    .orderBy('entry.id', 'desc');
  const { rows, pagination } = await readPage(entries, paging);
  return {
    organisation_wallet_transactions: rows.map((row) => ({
      ...row,
      invoice_no: row.sequence === null ? null : invoiceNumber(row.sequence),
    })),
    pagination,
    balance: await walletBalance(db, id),
  };
}

export const walletHandlers: Handlers<typeof api.invoices.wallet> = {
  statement: ({ id, ...paging }, { db }) => walletStatement(db, id, paging),

  post: command(async ({ id, kind, amount, note }, run) => {
    const { name, archived } = await organisations.lock(run.trx, { id });
    if (archived && kind === 'top_up') throw conflict('archived', `${name} is archived.`);
    const before = await walletBalance(run.trx, id);
    const balance = before + (kind === 'refund' ? -amount : amount);
    if (balance < 0)
      throw invalidField('amount', `The wallet holds only ${showDollars(formatCents(before))}`);
    await postToWallet(run, { id: null, organisation_id: id }, kind, balance - before, note);
    await recordHistory(run, 'organisations', {
      id,
      action: kind === 'refund' ? 'wallet refunded' : 'wallet topped up',
      changes: { wallet: { before: formatCents(before), after: formatCents(balance) } },
    });
    return { balance };
  }),
};
