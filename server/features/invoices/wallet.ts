import type { Cents } from '#shared/rules/money.ts';
import type { Command } from '#server/core/command.ts';
import { total } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';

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
  { id: invoice_id, organisation_id }: Stored<'invoices'>,
  kind: Stored<'wallet_transactions'>['kind'],
  amount: Cents,
): Promise<void> {
  if (amount === 0) return;
  await trx
    .insertInto('wallet_transactions')
    .values({ organisation_id, invoice_id, kind, amount, created_at: now.toISOString() })
    .execute();
}
