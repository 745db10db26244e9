import { addDays, dayIn, type Day } from '#shared/rules/calendar.ts';
import type { InvoiceStatus } from '#shared/rules/invoice-status.ts';
import { endOfMonth, gapsIn, splitByMonth, within, type Period } from '#shared/rules/periods.ts';
import { lookUp } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import type { PeriodSubject } from '#server/db/tables/periods.ts';
import { readCompany } from '../settings/index.ts';
import { pricePeriod, type BilledPeriod, type Client, type PeriodPrice } from './prices.ts';
import { firstDayStored } from './storage.ts';

type Unbilled = Period & Pick<BilledPeriod, 'subject'>;
export type PlannedPeriod = Unbilled & PeriodPrice;

/** What a client owes for time that no live invoice holds yet. Making one changes nothing. */
export interface PeriodPlan {
  /** Differs once another command has changed what the plan was made from. */
  stamp: string;
  /** Periods of cancelled and void invoices, which the plan has worked out afresh. */
  lapsed: number[];
  periods: PlannedPeriod[];
}

interface Standing extends Pick<PeriodPlan, 'stamp' | 'lapsed'> {
  billed: BilledPeriod[];
  fees: Stored<'recurring_fees'>[];
}

const EARLIEST: Day = '1970-01-01';

/** A period whose price was set by hand outlives its invoice, and its charges go on the next one. */
export async function readStanding(db: Db, client: Client): Promise<Standing> {
  const all = await db
    .selectFrom('billed_periods')
    .selectAll()
    .select(lookUp<InvoiceStatus | null>('invoices', 'status', 'invoice_id').as('status'))
    .select((eb) =>
      eb
        .selectFrom('charges')
        .select(eb.fn.countAll<number>().as('count'))
        .whereRef('period_id', '=', 'billed_periods.id')
        .where('override_reason', 'is not', null)
        .as('overrides'),
    )
    .where('organisation_id', '=', client.id)
    .orderBy('id')
    .execute();
  const fees = await db
    .selectFrom('recurring_fees')
    .selectAll()
    .where('organisation_id', '=', client.id)
    .where('archived', '=', false)
    .orderBy('id')
    .execute();

  const lapsed = all
    .filter(
      ({ status, overrides }) => (status === 'cancelled' || status === 'void') && overrides === 0,
    )
    .map(({ id }) => id);
  const billed = all.filter(({ id }) => !lapsed.includes(id));
  const versions = [client, ...fees].map(({ id, version }) => [id, version]);
  return {
    billed,
    fees,
    lapsed,
    stamp: JSON.stringify([versions, billed.map(({ id }) => id), lapsed]),
  };
}

export async function planPeriods(
  db: Db,
  client: Client,
  through: Day,
  now: Date,
): Promise<PeriodPlan> {
  const { billed, fees, lapsed, stamp } = await readStanding(db, client);
  const sites = await db
    .selectFrom('warehouses')
    .select(['id', 'time_zone'])
    .orderBy('id')
    .execute();
  const lastFinished = new Map(
    sites.map(({ id, time_zone }) => [id, addDays(dayIn(time_zone, now), -1)]),
  );
  const [finishedEverywhere] = [...lastFinished.values()].toSorted();
  if (finishedEverywhere === undefined) return { stamp, lapsed, periods: [] };

  const term = within(
    { date_from: EARLIEST, date_to: through },
    client.billing_start,
    client.billing_end,
  );
  const gaps = (subject: PeriodSubject, period: Period): Period[] =>
    gapsIn(
      period,
      billed.filter((each) => each.subject === subject),
    );
  const months = (subject: PeriodSubject, period: Period): Unbilled[] =>
    gaps(subject, period)
      .flatMap(splitByMonth)
      .map((month) => ({ ...month, subject }));

  const unbilled: Unbilled[] = [];
  for (const [id, day] of lastFinished) {
    const subject = `storage:${id}` as const;
    const first = await firstDayStored(db, client.id, id);
    if (first !== null)
      unbilled.push(...gaps(subject, within(term, first, day)).map((gap) => ({ ...gap, subject })));
  }

  // A fee is known ahead, so an invoice that is made on a month's last day can hold all of it.
  const thisMonth = within(term, null, endOfMonth(addDays(finishedEverywhere, 1)));
  for (const fee of fees)
    unbilled.push(...months(`fee:${fee.id}`, within(thisMonth, fee.starts_on, fee.ends_on)));

  const isWhole = ({ date_to }: Period): boolean =>
    date_to === endOfMonth(date_to) || date_to === client.billing_end;
  if (client.billing_start !== null)
    unbilled.push(...months('minimum', within(term, null, finishedEverywhere)).filter(isWhole));

  const periods: PlannedPeriod[] = [];
  for (const period of unbilled)
    periods.push({ ...period, ...(await pricePeriod(db, client, period)) });
  return { stamp, lapsed, periods };
}

/** Storage up to yesterday and fees up to today, that are on no invoice. */
export async function planUpToToday(db: Db, client: Client, now: Date): Promise<PeriodPlan> {
  const { time_zone } = await readCompany(db);
  return planPeriods(db, client, dayIn(time_zone, now), now);
}
