import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { allocate, LOCATION_KINDS } from '#shared/rules/allocation.ts';

const TODAY = '2026-03-10';

const holding = fc.record({
  item_id: fc.nat(2),
  location_kind: fc.constantFrom(...LOCATION_KINDS, 'pick'),
  is_primary: fc.boolean(),
  expires_on: fc.constantFrom(null, '2026-03-09', TODAY, '2026-06-01'),
  allocated: fc.nat(3),
  spare: fc.nat(8),
});
const order = fc.array(
  fc.record({ item_id: fc.nat(2), quantity: fc.integer({ min: 1, max: 6 }) }),
  { minLength: 1, maxLength: 3 },
);

test('orders are filled in turn exactly when sellable stock allows, and never overdraw', () => {
  fc.assert(
    fc.property(fc.array(holding, { maxLength: 12 }), fc.array(order), (shapes, wanted) => {
      const holdings = shapes.map((shape, id) => ({
        ...shape,
        id,
        on_hand: shape.allocated + shape.spare,
      }));
      const orders = wanted.map((lines) => lines.map((line, id) => ({ ...line, id })));
      const left = holdings.map((each) =>
        ['pick', 'bulk'].includes(each.location_kind) && each.expires_on !== '2026-03-09'
          ? each.spare
          : 0,
      );
      const total = (rows, pick) => rows.reduce((sum, row) => sum + pick(row), 0);

      for (const [index, plan] of allocate(orders, holdings, TODAY).entries()) {
        const lines = orders[index];
        const fits = [0, 1, 2].every(
          (item) =>
            total(lines, (line) => (line.item_id === item ? line.quantity : 0)) <=
            total(holdings, (each) => (each.item_id === item ? left[each.id] : 0)),
        );
        expect(plan !== undefined).toBe(fits);
        for (const line of plan ? lines : []) {
          const taken = plan.filter(
            (each) =>
              each.line_id === line.id && holdings[each.balance_id].item_id === line.item_id,
          );
          expect(total(taken, (each) => each.quantity)).toBe(line.quantity);
        }
        for (const { balance_id, quantity } of plan ?? []) left[balance_id] -= quantity;
        expect(Math.min(0, ...left)).toBe(0);
      }
    }),
    { seed: 3, numRuns: 300 },
  );
});
