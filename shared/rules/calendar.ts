/** A calendar day as YYYY-MM-DD, which sorts and compares as text. */
export type Day = string;

const DAY_MS = 86_400_000;
const dayFormats = new Map<string, Intl.DateTimeFormat>();

function dayFormat(timeZone: string): Intl.DateTimeFormat {
  // Making a formatter costs about fifty times as much as using one.
  const format = dayFormats.get(timeZone) ?? new Intl.DateTimeFormat('en-AU', { timeZone });
  dayFormats.set(timeZone, format);
  return format;
}

export function dayIn(timeZone: string, instant: Date): Day {
  const parts = dayFormat(timeZone).formatToParts(instant);
  return ['year', 'month', 'day']
    .map((type) => parts.find((part) => part.type === type)?.value.padStart(2, '0'))
    .join('-');
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function showDay(day: Day): string {
  return day.split('-').toReversed().join('/');
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en-AU', { timeZone: name }));
  } catch {
    return false;
  }
}
