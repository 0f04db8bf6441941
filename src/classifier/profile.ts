/** Evenly spaced bins over a range of phase, with the mean over any window in constant time. Phase is in orbits. */
export class Profile {
  readonly binWidth: number;
  readonly #values: Float32Array;
  readonly #sums: Float64Array;
  readonly #halfSpan: number;

  /** The bins cover -halfSpan to halfSpan, and repeat beyond. */
  constructor(values: Float32Array, halfSpan: number) {
    this.#values = values;
    this.#halfSpan = halfSpan;
    this.binWidth = (2 * halfSpan) / values.length;
    this.#sums = new Float64Array(values.length + 1);
    for (let bin = 0; bin < values.length; bin++) this.#sums[bin + 1] = this.#sums[bin] + values[bin];
  }

  /** A window narrower than a bin interpolates between bins. */
  mean(phase: number, width: number): number {
    const center = (phase + this.#halfSpan) / this.binWidth;
    const half = Math.max(width / this.binWidth, 1) / 2;
    return (this.#sumUpTo(center + half) - this.#sumUpTo(center - half)) / (2 * half);
  }

  /** Means at the centres of `count` equal parts of the range within `halfSpan` of `phase`. */
  sample(phase: number, halfSpan: number, count: number, width = 0): Float32Array {
    const step = (2 * halfSpan) / count;
    const window = Math.max(width, step);
    const samples = new Float32Array(count);
    for (let at = 0; at < count; at++) samples[at] = this.mean(phase - halfSpan + (at + 0.5) * step, window);
    return samples;
  }

  #sumUpTo(position: number): number {
    const count = this.#values.length;
    const whole = Math.floor(position);
    const turns = Math.floor(whole / count);
    const bin = whole - turns * count;
    return turns * this.#sums[count] + this.#sums[bin] + (position - whole) * this.#values[bin];
  }
}
