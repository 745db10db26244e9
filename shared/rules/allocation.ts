import type { Day } from './calendar.ts';

export const LOCATION_KINDS = ['pick', 'bulk', 'receiving', 'quarantine'] as const;
export type LocationKind = (typeof LOCATION_KINDS)[number];
export const SELLABLE_KINDS: readonly LocationKind[] = ['pick', 'bulk'];

/** One balance of one SKU: a lot in a location. */
export interface Holding {
  id: number;
  item_id: number;
  location_kind: LocationKind;
  is_primary: boolean;
  expires_on: Day | null;
  on_hand: number;
  allocated: number;
}

export interface Demand {
  id: number;
  item_id: number;
  quantity: number;
}

export interface Allocation {
  line_id: number;
  balance_id: number;
  quantity: number;
}

/** A lot is good through its expiry date. */
export function isExpired(expiresOn: Day | null, today: Day): boolean {
  return expiresOn !== null && expiresOn < today;
}

export function availableIn(
  holding: Pick<Holding, 'location_kind' | 'expires_on' | 'on_hand' | 'allocated'>,
  today: Day,
): number {
  const isSellable =
    SELLABLE_KINDS.includes(holding.location_kind) && !isExpired(holding.expires_on, today);
  return isSellable ? holding.on_hand - holding.allocated : 0;
}

const NEVER: Day = '9999-12-31';

function byPickingPreference(a: Holding, b: Holding): number {
  return (
    (a.expires_on ?? NEVER).localeCompare(b.expires_on ?? NEVER) ||
    Number(b.is_primary) - Number(a.is_primary) ||
    SELLABLE_KINDS.indexOf(a.location_kind) - SELLABLE_KINDS.indexOf(b.location_kind) ||
    a.id - b.id
  );
}

/**
 * Serves orders in the order given, each in full or not at all: earliest expiry first, then the
 * primary pick location. An order that cannot be filled does not hold up the ones behind it.
 * The result has one entry per order, undefined for a backorder.
 */
export function allocate(
  orders: readonly (readonly Demand[])[],
  holdings: readonly Holding[],
  today: Day,
): (Allocation[] | undefined)[] {
  const holdingsByItem = Map.groupBy(
    holdings.toSorted(byPickingPreference),
    (each) => each.item_id,
  );
  const free = new Map(holdings.map((holding) => [holding.id, availableIn(holding, today)]));
  const changeFree = (id: number, units: number): void => {
    free.set(id, (free.get(id) ?? 0) + units);
  };

  return orders.map((lines) => {
    const taken: Allocation[] = [];
    for (const line of lines) {
      let needed = line.quantity;
      for (const { id } of holdingsByItem.get(line.item_id) ?? []) {
        const quantity = Math.min(needed, free.get(id) ?? 0);
        if (quantity === 0) continue;
        taken.push({ line_id: line.id, balance_id: id, quantity });
        changeFree(id, -quantity);
        needed -= quantity;
      }
      if (needed > 0) {
        for (const { balance_id, quantity } of taken) changeFree(balance_id, quantity);
        return undefined;
      }
    }
    return taken;
  });
}
