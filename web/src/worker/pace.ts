import type { World } from "lifebits";
import { least } from "../bigint.ts";

/** There are at most 2^6 jumps a second. Each is a power of two, which HashLife is fastest at. */
const JUMP_RATE_EXPONENT = 6;
/** Time that is lost past this, in a hidden tab or a slow frame, is not made up. */
const LONGEST_DEBT_MS = 500;
/** A board's stride is kept so that it takes about this long. */
const STRIDE_MS = 16;
const LAST_GENERATION = 2n ** 64n - 1n;

/** Throws if `world` can go no further. */
export function checkGenerations(world: World): void {
  if (world.generation < LAST_GENERATION) return;
  throw new Error("This is the last generation that lifebits can count. Rewind to run it again.");
}

/** Steps a world at a chosen speed, a frame at a time. A new world needs a new `Pace`. */
export class Pace {
  #lastFrame = performance.now();
  #jumpsOwed = 0;
  /** A large board heeds a time limit only every 64 generations, so it is asked for fewer. */
  #stride = 1n;

  /** Steps what is due at 2^`exponent` generations a second, or what it can in `milliseconds`. */
  advance(world: World, exponent: number, milliseconds: number): void {
    checkGenerations(world);
    const now = performance.now();
    const elapsed = Math.min(now - this.#lastFrame, LONGEST_DEBT_MS);
    this.#lastFrame = now;
    this.#jumpsOwed += (elapsed / 1000) * 2 ** Math.min(exponent, JUMP_RATE_EXPONENT);
    const jumps = Math.floor(this.#jumpsOwed);
    this.#jumpsOwed -= jumps;

    const jump = 1n << BigInt(Math.max(exponent - JUMP_RATE_EXPONENT, 0));
    const last = least(world.generation + BigInt(jumps) * jump, LAST_GENERATION);
    const isBoard = world.size !== null;
    while (world.generation < last) {
      const began = performance.now();
      const timeLimit = now + milliseconds - began;
      if (timeLimit <= 0) return;
      const count = least(last - world.generation, isBoard ? least(jump, this.#stride) : jump);
      world.step(count, { timeLimit });
      const took = performance.now() - began;
      if (took > 2 * STRIDE_MS) this.#stride = (count + 1n) / 2n;
      else if (took < STRIDE_MS / 2 && count === this.#stride) this.#stride *= 2n;
    }
  }
}
