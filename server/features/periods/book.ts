import type { Charge } from '#shared/rules/charges.ts';
import { inChunks, insertAll } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import type { PeriodPlan } from './plan.ts';
import type { BilledPeriod } from './prices.ts';

/** Storage is charged by its warehouse. Fees and the minimum go with the client's latest work. */
async function warehouseFor(db: Db, { organisation_id, subject }: BilledPeriod): Promise<number> {
  const [kind, id] = subject.split(':');
  if (kind === 'storage') return Number(id);

  const latest = await db
    .selectFrom('charges')
    .select('warehouse_id as id')
    .where('organisation_id', '=', organisation_id)
    .orderBy('charged_on', 'desc')
    .limit(1)
    .executeTakeFirst();
  const any = db.selectFrom('warehouses').select('id').orderBy('archived').orderBy('id').limit(1);
  return (latest ?? (await any.executeTakeFirstOrThrow())).id;
}

export async function replacePeriodCharges(
  trx: Db,
  period: BilledPeriod,
  charges: readonly Charge[],
): Promise<void> {
  await trx.deleteFrom('charges').where('period_id', '=', period.id).execute();
  if (charges.length === 0) return;

  const { organisation_id, invoice_id, id: period_id, date_to: charged_on } = period;
  const owner = {
    organisation_id,
    invoice_id,
    period_id,
    charged_on,
    warehouse_id: await warehouseFor(trx, period),
  };
  await insertAll(
    trx,
    'charges',
    charges.map((charge) => ({ ...charge, ...owner })),
  );
}

export async function dropLapsedPeriods(trx: Db, { lapsed }: PeriodPlan): Promise<void> {
  await inChunks(lapsed, (ids) =>
    trx.deleteFrom('charges').where('period_id', 'in', ids).execute(),
  );
  await inChunks(lapsed, (ids) =>
    trx.deleteFrom('billed_periods').where('id', 'in', ids).execute(),
  );
}

export async function bookPeriods(
  trx: Db,
  owner: { organisation_id: number; invoice_id: number },
  { periods }: PeriodPlan,
): Promise<void> {
  for (const { charges, ...period } of periods) {
    const values = { ...period, ...owner };
    const { id } = await trx
      .insertInto('billed_periods')
      .values(values)
      .returning('id')
      .executeTakeFirstOrThrow();
    await replacePeriodCharges(trx, { ...values, id }, charges);
  }
}

/** Moves to a draft the periods whose charges it has taken over from a cancelled invoice. */
export async function adoptPeriods(
  trx: Db,
  organisation_id: number,
  invoice_id: number,
): Promise<void> {
  await trx
    .updateTable('billed_periods')
    .set({ invoice_id })
    .where('organisation_id', '=', organisation_id)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('charges')
          .select('charges.id')
          .whereRef('period_id', '=', 'billed_periods.id')
          .where('charges.invoice_id', '=', invoice_id),
      ),
    )
    .execute();
}
