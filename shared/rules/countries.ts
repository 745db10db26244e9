import { getCountryDataList } from 'countries-list';
import { fold } from './text.ts';

export interface Country {
  code: string;
  alpha3Code: string;
  name: string;
  currencies: string[];
}

/** Territories with no permanent population, and so no addresses. */
const UNINHABITED = new Set(['AQ', 'BV', 'GS', 'HM', 'IO', 'TF', 'UM']);

const addressable = getCountryDataList().filter(({ iso2 }) => !UNINHABITED.has(iso2));

export const COUNTRIES: readonly Country[] = addressable.map((country) => ({
  code: country.iso2,
  alpha3Code: country.iso3,
  name: country.name.replace(/\s*\(.*?\)/g, ''),
  currencies: country.currency,
}));

const codesBySpelling = new Map(
  addressable.flatMap(({ iso2, iso3, name, alias = [] }) =>
    [iso2, iso3, name, ...alias].map((spelling) => [fold(spelling), iso2] as const),
  ),
);
const namesByCode = new Map(COUNTRIES.map(({ code, name }) => [code, name]));

/** The two-letter code for a country's name, or for its two- or three-letter code. */
export function countryCode(spelling: string): string | undefined {
  return codesBySpelling.get(fold(spelling));
}

export function countryName(code: string): string {
  return namesByCode.get(code) ?? code;
}
