/** Seeded, so that the same input always gives the same result. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From `min` to `max`, both included. */
  between(min: number, max: number): number {
    // The Park–Miller generator.
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return min + (this.#state % (max - min + 1));
  }

  /** From 0 to 1. */
  fraction(): number {
    return this.between(0, 1000) / 1000;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }
}
