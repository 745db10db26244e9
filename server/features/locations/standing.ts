import { fold } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { conflict } from '#server/core/refusal.ts';
import { warehouses } from '../warehouses/index.ts';
import { insertLocations, locations, locationsCalled } from './table.ts';

const NAMES = { receiving: 'Receiving', quarantine: 'Quarantine', slot: '(Packed)' } as const;

/**
 * The warehouse's first location of a kind, made if it has none. The slot that is on no trolley
 * holds the stock of packed orders, so that a count of the shelves is not misled by it.
 */
export async function standingLocation(
  run: Command,
  warehouse_id: number,
  kind: keyof typeof NAMES,
): Promise<number> {
  const { trx } = run;
  const first = locations
    .live(trx, { warehouse_id, kind, trolley_id: null })
    .orderBy('id')
    .limit(1)
    .forShare();
  const existing = await first.executeTakeFirst();
  if (existing) return existing.id;

  await warehouses.lock(trx, { id: warehouse_id });
  if (!(await first.executeTakeFirst())) {
    const name = NAMES[kind];
    if ((await locationsCalled(trx, warehouse_id, [fold(name)])).size > 0)
      throw conflict(
        'no_location',
        `This warehouse needs a ${kind} location, and "${name}" is of another kind. Rename it, or add one.`,
      );
    await insertLocations(run, [{ warehouse_id, name, kind, barcode: '', aisle: '' }]);
  }
  return (await first.executeTakeFirstOrThrow()).id;
}
