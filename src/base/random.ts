export const DEFAULT_SEED = 42;

/** A seeded generator (sfc32), because `Math.random` takes no seed. */
export class Random {
  #a = 0x9e3779b9;
  #b = 0x243f6a88;
  #c: number;
  #counter = 1;

  constructor(seed: number = DEFAULT_SEED) {
    this.#c = seed | 0;
    // Neighbouring seeds give unrelated streams only once the state is mixed.
    for (let round = 0; round < 15; round++) this.uniform();
  }

  /** In [low, high). */
  uniform(low = 0, high = 1): number {
    const bits = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + bits) | 0;
    return low + ((high - low) * (bits >>> 0)) / 2 ** 32;
  }

  logUniform(low: number, high: number): number {
    return low * (high / low) ** this.uniform();
  }

  /** In [0, count). */
  integer(count: number): number {
    return Math.floor(this.uniform(0, count));
  }

  normal(mean = 0, sigma = 1): number {
    return mean + sigma * Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.integer(items.length)];
  }

  /** Shuffles in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.integer(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
