import { Random } from '#shared/rules/random.ts';

/** Orders of one to five lines, stored at random over ten aisles that are 3 m apart. */
export function randomOrders(count: number, seed: number, bays = 45) {
  const random = new Random(seed);
  const orders = Array.from({ length: count }, () => ({
    is_express: false,
    spots: Array.from({ length: random.between(1, 5) }, () => ({
      block: 0,
      at: 3 * random.between(0, 9),
      depth: random.between(1, bays),
    })),
  }));
  return { blocks: [{ length: bays + 1, depotAt: 0 }], orders };
}
