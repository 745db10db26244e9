import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { api } from '#shared/api/index.ts';
import { LIVE_BATCH_STATUSES, ON_TROLLEY_STATUSES } from '#shared/rules/batch-status.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { addFloor } from '../support/floor.ts';
import { testServer } from '../support/server.ts';
import { times } from '../support/site.ts';

const server = await testServer();
const { admin } = server;

const pick = (all, which) => all[which % all.length];

async function anyTask(floor, which) {
  const { batches } = await admin(api.batches.list, {
    warehouse_id: floor.warehouse_id,
    statuses: LIVE_BATCH_STATUSES,
  });
  const batch_id = pick(batches, which)?.id ?? 999_999;
  return {
    booking_id: 999_999,
    balance_id: 999_999,
    quantity: 1,
    ...pick((await floor.runOf(batch_id)).tasks, which),
    batch_id,
  };
}

async function anyOrder(floor, which, ...statuses) {
  return (
    pick(
      (await floor.orders()).filter(({ status }) => statuses.includes(status)),
      which,
    )?.id ?? 999_999
  );
}

/** One that gives a number has brought in so many units. */
const OPERATIONS = {
  order: (floor, which) =>
    floor.place({ 'S-A1': 1 + (which % 3), ...(which % 2 === 0 && { 'S-B5': 1 }) }).then(() => 0),
  async batch(floor) {
    const { bookings } = await admin(api.batches.waiting, {
      warehouse_id: floor.warehouse_id,
      per_page: 3,
    });
    await floor.batch(
      bookings.map(({ id }) => id),
      { trolley_id: (await floor.addTrolley({ slot_count: 3 })).id },
    );
  },
  pick: async (floor, which) =>
    admin(api.picking.pick, {
      ...(await anyTask(floor, which)),
      ...(which % 3 === 0 && { quantity: 1 }),
    }),
  undo: async (floor, which) =>
    admin(api.picking.undo, { batch_id: (await anyTask(floor, which)).batch_id }),
  short: async (floor, which) => admin(api.picking.short, await anyTask(floor, which)),
  pack: async (floor, which) => floor.pack(await anyOrder(floor, which, 'picked')),
  cancel: async (floor, which) =>
    admin(api.desk.cancel, { id: await anyOrder(floor, which, ...ON_TROLLEY_STATUSES) }),
  async remove(floor, which) {
    const { batch_id, booking_id } = await anyTask(floor, which);
    await admin(api.batches.update, { id: batch_id, remove_booking_ids: [booking_id] });
  },
  async putBack(floor, which) {
    const {
      item_id = 999_999,
      id = 999_999,
      quantity = 1,
    } = pick(await floor.putBacks(), which) ?? {};
    await admin(api.stock.move, {
      id: item_id,
      balance_id: id,
      quantity,
      location_id: await floor.locationId('C9'),
    });
  },
  async count(floor, which) {
    const { item_id, id, on_hand } = pick(
      (await admin(api.stock.list, { company_ids: [floor.id], search: 'S-' })).balances,
      which,
    );
    const counted = Math.max(1, on_hand + 3 - (which % 6));
    await admin(api.stock.count, {
      id: item_id,
      balance_id: id,
      expected: on_hand,
      counted,
      reason: 'Random',
    });
    return counted - on_hand;
  },
};

const step = fc.record({
  kind: fc.constantFrom(
    'order',
    'order',
    'batch',
    'pick',
    'pick',
    'pick',
    'pick',
    'count',
    ...Object.keys(OPERATIONS),
  ),
  which: fc.nat(59),
});

test('random work on the floor, three steps at a time, loses no unit and leaves every batch true to its orders', async () => {
  const succeeded = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(step, { minLength: 3, maxLength: 3 }), { minLength: 40, maxLength: 40 }),
      async (rounds) => {
        const floor = await addFloor(admin, { A1: 20, B5: 10 });
        await admin(api.stock.add, {
          id: floor.items.A1,
          location_id: await floor.locationId('C2'),
          quantity: 10,
        });
        let expected = 40;
        for (const round of rounds) {
          for (const [index, outcome] of (
            await times(3, (each) => OPERATIONS[round[each].kind](floor, round[each].which))
          ).entries()) {
            expect([round[index].kind, outcome.reason?.failure.status ?? 0]).not.toEqual([
              round[index].kind,
              500,
            ]);
            if (outcome.status === 'fulfilled') succeeded.add(round[index].kind);
            if (typeof outcome.value === 'number') expected += outcome.value;
          }
          expect(await server.faults()).toEqual([]);
        }
        for (const { id } of (await floor.orders()).filter(({ status }) => status === 'dispatched'))
          expected -= sumOf((await floor.show(id)).skus, (line) => line.quantity);
        expect(
          (await floor.figuresOf(floor.items.A1)).on_hand +
            (await floor.figuresOf(floor.items.B5)).on_hand,
        ).toBe(expected);
      },
    ),
    { seed: 13, numRuns: 4, endOnFailure: true },
  );
  expect([...succeeded].toSorted()).toEqual(Object.keys(OPERATIONS).toSorted());
});
