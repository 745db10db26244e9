import { pricedCharge, type Charge } from '#shared/rules/charges.ts';
import { asRate, type Cents } from '#shared/rules/money.ts';
import { monthOf, prorate, showPeriod, type Period } from '#shared/rules/periods.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { withHandPrices, type HandPrices } from './hand-prices.ts';
import { priceStorage } from './storage.ts';

export type Client = Stored<'organisations'>;
export type BilledPeriod = Stored<'billed_periods'>;

export interface PeriodPrice extends Pick<BilledPeriod, 'minimum' | 'monthly_shares'> {
  charges: Charge[];
}

export function lumpSum(
  title: string,
  basis: string,
  amount: Cents,
  source: string | null,
): Charge {
  const charge = pricedCharge(
    { section: 'other', title, basis, count: 1 },
    { cost: 0, margin: 0, source },
  );
  return { ...charge, unit_price: asRate(amount), amount };
}

function priceFee(fee: Stored<'recurring_fees'>, period: Period): PeriodPrice {
  const amount = prorate(fee.amount, period);
  return {
    charges:
      amount > 0
        ? [lumpSum(fee.title, showPeriod(period), amount, `recurring_fees:${fee.id}`)]
        : [],
    minimum: 0,
    monthly_shares: { [monthOf(period.date_to)]: 1 },
  };
}

type Subjected = Period & Pick<BilledPeriod, 'subject'>;

async function atTodaysRates(
  db: Db,
  client: Client,
  period: Subjected,
  handPriced: readonly Charge[],
): Promise<PeriodPrice> {
  const [kind, id] = period.subject.split(':');
  // A minimum's line depends on all the others, so `topUpMinimums` writes it, unless a person has.
  if (kind === 'minimum')
    return {
      charges: [...handPriced],
      minimum: prorate(client.monthly_minimum, period),
      monthly_shares: {},
    };

  if (kind === 'fee') {
    const fees = db.selectFrom('recurring_fees').selectAll();
    return priceFee(await fees.where('id', '=', Number(id)).executeTakeFirstOrThrow(), period);
  }

  const warehouses = db.selectFrom('warehouses').selectAll();
  const warehouse = await warehouses.where('id', '=', Number(id)).executeTakeFirstOrThrow();
  return priceStorage(
    db,
    client.id,
    warehouse,
    period,
    new Set(handPriced.map(({ title }) => title)),
  );
}

export async function pricePeriod(
  db: Db,
  client: Client,
  period: Subjected,
  set: HandPrices | undefined,
): Promise<PeriodPrice> {
  const price = await atTodaysRates(db, client, period, set?.charges ?? []);
  return { ...price, charges: withHandPrices(price.charges, period, set) };
}
