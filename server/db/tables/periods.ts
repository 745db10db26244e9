import type { Day } from '#shared/rules/calendar.ts';
import type { Cents } from '#shared/rules/money.ts';
import type { EditableRow, Row } from './columns.ts';

/** What is charged by the day or month: a warehouse's storage, a fee, or the minimum. */
export type PeriodSubject = `storage:${number}` | `fee:${number}` | 'minimum';

export interface PeriodTables {
  recurring_fees: EditableRow & {
    organisation_id: number;
    title: string;
    /** For a whole calendar month. */
    amount: Cents;
    starts_on: Day;
    ends_on: Day | null;
  };
  /** Days that have been looked at, even if they came to nothing. One subject's never overlap. */
  billed_periods: Row & {
    organisation_id: number;
    /** Null for days that were invoiced before storage was. */
    invoice_id: number | null;
    subject: PeriodSubject;
    date_from: Day;
    date_to: Day;
    /** What the client had to spend in these days. Zero for other subjects. */
    minimum: Cents;
    /** How its charges divide among calendar months, as weights by YYYY-MM. */
    monthly_shares: Record<string, number>;
  };
}
