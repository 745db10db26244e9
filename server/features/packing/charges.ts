import type { Charge, HandlingLevel } from '#shared/rules/charges.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import {
  flatCharge,
  packingCharge,
  pickingCharges,
  type Parcel,
} from '#shared/rules/handling-prices.ts';
import type { PackLine } from '#shared/rules/packing.ts';
import type { Stored } from '#server/db/tables/index.ts';
import type { PlacedAllocation } from '../ledger/index.ts';
import type { HandlingRates } from '../rates/index.ts';

interface Handled {
  lines: readonly PackLine[];
  allocations: readonly PlacedAllocation[];
  parcel: Parcel;
  carton: Stored<'parcel_materials'>;
}

/** An unbroken pack is one pick, at its own weight, or at that of its units if it has none. */
function picksOf({
  lines,
  allocations,
}: Handled): { sku: string; weight: number | null; quantity: number }[] {
  return lines.flatMap(({ id, sku, weight }) => {
    const byType = Map.groupBy(
      allocations.filter((each) => each.item_id === id),
      (each) => each.sku_type,
    );
    return [...byType].map(([type, taken]) => {
      const { units = 1, pack_weight = null } = taken[0] ?? {};
      return {
        sku: type === 'unit' ? sku : `${sku} (${type})`,
        weight: pack_weight ?? (weight && weight * units),
        quantity: sumOf(taken, (each) => each.quantity),
      };
    });
  });
}

export function handlingCharges(
  handled: Handled,
  rates: HandlingRates,
  level: HandlingLevel,
): Charge[] {
  return [
    ...rates.administration.map((rate) => flatCharge('admin', 'administration_costs', rate, level)),
    ...pickingCharges(picksOf(handled), rates.picking, level),
    packingCharge(handled.parcel, rates.packing, level),
    flatCharge('packing', 'parcel_materials', handled.carton, level),
  ];
}
