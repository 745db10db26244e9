import { tidyPostcode, type Address } from './address.ts';

export interface Zone {
  id: number;
  country_iso2: string;
  /** As typed: "2000-2234, 2555". Blank covers the rest of the country. */
  postcodes: string;
}

type PostcodeRange = readonly [first: string, last: string];

/** Undefined if any part is not a postcode, or a rising range of two of the same length. */
export function parsePostcodeRanges(text: string, country: string): PostcodeRange[] | undefined {
  const ranges = text
    .split(/[,;]/)
    .map((part) => part.replaceAll(' ', ''))
    .filter(Boolean)
    .map((part) => part.split(/[-–]/).map((code) => tidyPostcode(code, country)));
  const parsed = ranges.flatMap(([first = '', last = first, extra]) => {
    const isRange = first.length === last.length && first <= last && extra === undefined;
    return isRange && /^[A-Z0-9]+$/.test(first + last) ? [[first, last] as const] : [];
  });
  return parsed.length === ranges.length ? parsed : undefined;
}

function rangesOf(zone: Omit<Zone, 'id'>): PostcodeRange[] {
  return parsePostcodeRanges(zone.postcodes, zone.country_iso2) ?? [];
}

/** Compares on the shorter length, so "K1-K2" covers "K2P2L8" and "100-104" covers "10001". */
function rangesMeet([firstA, lastA]: PostcodeRange, [firstB, lastB]: PostcodeRange): boolean {
  const head = (code: string): string => code.slice(0, Math.min(firstA.length, firstB.length));
  return head(firstA) <= head(lastB) && head(firstB) <= head(lastA);
}

export function zonesOverlap(a: Omit<Zone, 'id'>, b: Omit<Zone, 'id'>): boolean {
  if (a.country_iso2 !== b.country_iso2) return false;
  const [rangesA, rangesB] = [rangesOf(a), rangesOf(b)];
  if (rangesA.length + rangesB.length === 0) return true;
  return rangesA.some((range) => rangesB.some((other) => rangesMeet(range, other)));
}

export function zoneFor<Candidate extends Zone>(
  zones: readonly Candidate[],
  { country_iso2, postal_code }: Pick<Address, 'country_iso2' | 'postal_code'>,
): Candidate | undefined {
  const postcode = postal_code.replace(/[\s-]/g, '');
  const covers = (range: PostcodeRange): boolean =>
    postcode.length >= range[0].length && rangesMeet(range, [postcode, postcode]);
  const inCountry = zones.filter((zone) => zone.country_iso2 === country_iso2);
  return (
    inCountry.find((zone) => rangesOf(zone).some(covers)) ??
    inCountry.find((zone) => rangesOf(zone).length === 0)
  );
}
