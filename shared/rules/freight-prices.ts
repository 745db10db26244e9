import type { Address } from './address.ts';
import { volumeOf } from './size.ts';
import { pricedCharge, type Charge, type FreightLevel, type FreightMargins } from './charges.ts';
import { countryName } from './countries.ts';
import type { Parcel } from './handling-prices.ts';
import { addPercent, type BasisPoints, type Rate } from './money.ts';
import { fold } from './text.ts';
import { zoneFor, type Zone } from './zones.ts';

export interface WeightBreak {
  shipper_zone_id: number;
  max_weight: number;
  cost: Rate;
}

export interface FreightService extends FreightMargins {
  id: number;
  shipper_id: number;
  shipper_name: string;
  name: string;
  /** Kilograms per cubic metre. */
  cubic_factor: number;
  fuel_levy: BasisPoints;
  zones: readonly (Zone & { name: string })[];
  prices: readonly WeightBreak[];
}

export interface Consignment {
  parcel: Parcel;
  to: Pick<Address, 'country_iso2' | 'postal_code'>;
  fromCountry: string;
  level: FreightLevel;
}

export interface FreightQuote<Service> {
  service: Service;
  charge: Charge;
}

/** Grams: the greater of the actual and the cubic weight. */
export function chargeableWeight(parcel: Parcel, cubicFactor: number): number {
  return Math.max(parcel.weight, Math.ceil((volumeOf(parcel) * cubicFactor) / 1_000_000));
}

export function serviceTitle(service: Pick<FreightService, 'shipper_name' | 'name'>): string {
  return `${service.shipper_name} ${service.name}`;
}

/** A quote, or the reason that the service cannot take the parcel. */
export function quoteFreight<Service extends FreightService>(
  service: Service,
  consignment: Consignment,
): FreightQuote<Service> | string {
  const { parcel, to, fromCountry, level } = consignment;
  const title = serviceTitle(service);
  const zone = zoneFor(service.zones, to);
  if (!zone)
    return `${title} has no zone for ${countryName(to.country_iso2)} ${to.postal_code}`.trim();

  const weight = chargeableWeight(parcel, service.cubic_factor);
  const price = service.prices
    .filter((each) => each.shipper_zone_id === zone.id && weight <= each.max_weight)
    .toSorted((a, b) => a.max_weight - b.max_weight)[0];
  if (!price) return `${title} has no price to ${zone.name} for a chargeable weight of ${weight} g`;

  const charge = pricedCharge(
    { section: 'shipping', title, count: 1 },
    {
      cost: addPercent(price.cost, service.fuel_levy),
      margin: service[`margin_L${level}`],
      source: `shipper_services:${service.id}`,
    },
  );
  // International freight is GST-free.
  return { service, charge: { ...charge, is_taxable: to.country_iso2 === fromCountry } };
}

function words(text: string): string {
  return ` ${fold(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}

/**
 * The services that an order's shipping method allows: those that it names, as "Express Post" names
 * "Express". None if it names something else and there is a choice, because a customer who paid for
 * speed must not be sent the cheapest unasked.
 */
export function requestedServices<Service extends FreightService>(
  services: readonly Service[],
  shippingMethod: string,
): readonly Service[] {
  if (shippingMethod === '' || services.length === 1) return services;
  const asked = words(shippingMethod);
  const byTitle = services.filter((service) => words(serviceTitle(service)) === asked);
  const byName = services.filter((service) => asked.includes(words(service.name)));
  const longest = Math.max(...byName.map(({ name }) => name.length));
  return byTitle.length > 0 ? byTitle : byName.filter(({ name }) => name.length === longest);
}

/** The lowest price to the client, or why each service cannot take the parcel. */
export function cheapestFreight<Service extends FreightService>(
  services: readonly Service[],
  consignment: Consignment,
): FreightQuote<Service> | string {
  const outcomes = services.map((service) => quoteFreight(service, consignment));
  const [cheapest] = outcomes
    .filter((outcome) => typeof outcome !== 'string')
    .toSorted((a, b) => a.charge.amount - b.charge.amount);
  return cheapest ?? (outcomes.join('. ') || 'This warehouse has no shipping service yet');
}
