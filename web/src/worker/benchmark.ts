import { World } from "lifebits/separate";

const SIDE = 1024;
const GENERATIONS = 64;
/** What `lifebits run --soup 1024x1024 -g 64` reports. */
const POPULATION = 115_593n;

/** The best speed in about a second, in billions of cell updates a second. */
export function benchmark(): number {
  const world = World.soup(SIDE, SIDE, { engine: "dense" });
  try {
    world.step(GENERATIONS);
    if (world.population !== POPULATION) throw new Error("this browser computed the wrong cells");
    let best = 0;
    for (let round = 0; round < 10; round++) {
      // Browsers blur their clocks, so a round is many calls.
      const [began, first] = [performance.now(), world.generation];
      while (performance.now() - began < 100) world.step(GENERATIONS);
      const updates = Number(world.generation - first) * SIDE * SIDE;
      best = Math.max(best, updates / (performance.now() - began) / 1e6);
    }
    return best;
  } finally {
    world.free();
  }
}
