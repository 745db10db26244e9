import { addDays, dayIn, type Day } from '#shared/rules/calendar.ts';
import { endOfMonth, gapsIn, splitByMonth, within, type Period } from '#shared/rules/periods.ts';
import type { Db } from '#server/db/tables/index.ts';
import type { PeriodSubject } from '#server/db/tables/periods.ts';
import { readCompany } from '../settings/index.ts';
import { splitAround } from './hand-prices.ts';
import { shortfallIn } from './minimum.ts';
import { pricePeriod, type BilledPeriod, type Client, type PeriodPrice } from './prices.ts';
import { readStanding, type Standing } from './standing.ts';
import { firstDayStored } from './storage.ts';

type Unbilled = Period & Pick<BilledPeriod, 'subject'>;

/** What a client owes for time that no live invoice holds yet. Making one changes nothing. */
export interface PeriodPlan extends Pick<Standing, 'stamp' | 'lapsed'> {
  through: Day;
  periods: (Unbilled & PeriodPrice)[];
}

const EARLIEST: Day = '1970-01-01';

async function unbilledPeriods(
  db: Db,
  client: Client,
  { billed, lapsed, fees }: Standing,
  through: Day,
  now: Date,
): Promise<Unbilled[]> {
  const sites = await db
    .selectFrom('warehouses')
    .select(['id', 'time_zone'])
    .orderBy('id')
    .execute();
  const lastFinished = new Map(
    sites.map(({ id, time_zone }) => [id, addDays(dayIn(time_zone, now), -1)]),
  );
  const [finishedEverywhere] = [...lastFinished.values()].toSorted();
  if (finishedEverywhere === undefined) return [];

  const term = within(
    { date_from: EARLIEST, date_to: through },
    client.billing_start,
    client.billing_end,
  );
  const gaps = (subject: PeriodSubject, period: Period): Unbilled[] => {
    const own = (each: BilledPeriod): boolean => each.subject === subject;
    const handPriced = lapsed.filter((each) => own(each) && each.charges.length > 0);
    return gapsIn(period, billed.filter(own))
      .flatMap((gap) => (subject === 'minimum' ? gap : splitAround(gap, handPriced)))
      .flatMap((gap) => (subject.startsWith('storage') ? gap : splitByMonth(gap)))
      .map((gap) => ({ ...gap, subject }));
  };

  const unbilled: Unbilled[] = [];
  for (const [id, day] of lastFinished) {
    const first = await firstDayStored(db, client.id, id);
    if (first !== null) unbilled.push(...gaps(`storage:${id}`, within(term, first, day)));
  }

  // A fee is known ahead, so an invoice that is made on a month's last day can hold all of it.
  const thisMonth = within(term, null, endOfMonth(addDays(finishedEverywhere, 1)));
  for (const fee of fees)
    unbilled.push(...gaps(`fee:${fee.id}`, within(thisMonth, fee.starts_on, fee.ends_on)));

  const isWhole = ({ date_to }: Period): boolean =>
    date_to === endOfMonth(date_to) || date_to === client.billing_end;
  if (client.monthly_minimum > 0)
    unbilled.push(
      ...gaps('minimum', within(term, client.minimum_from, finishedEverywhere)).filter(isWhole),
    );
  return unbilled;
}

export async function planPeriods(
  db: Db,
  client: Client,
  through: Day,
  now: Date,
  reopenedDraft?: number,
): Promise<PeriodPlan> {
  const standing = await readStanding(db, client, reopenedDraft);
  const { stamp, lapsed } = standing;

  const periods: PeriodPlan['periods'] = [];
  for (const period of await unbilledPeriods(db, client, standing, through, now)) {
    const earlier = lapsed.find(
      ({ subject, date_from, date_to }) =>
        subject === period.subject && date_from <= period.date_from && period.date_to <= date_to,
    );
    periods.push({ ...period, ...(await pricePeriod(db, client, period, earlier)) });
  }
  return { stamp, lapsed, through, periods };
}

/** Storage up to yesterday and fees up to today, that are on no invoice. */
export async function planUpToToday(db: Db, client: Client, now: Date): Promise<PeriodPlan> {
  const { time_zone } = await readCompany(db);
  return planPeriods(db, client, dayIn(time_zone, now), now);
}

/** Whether booking the plan would charge anything. */
export async function isOwing(
  db: Db,
  organisationId: number,
  { periods }: PeriodPlan,
): Promise<boolean> {
  for (const period of periods)
    if (period.charges.length > 0 || (await shortfallIn(db, organisationId, period)) > 0)
      return true;
  return false;
}
