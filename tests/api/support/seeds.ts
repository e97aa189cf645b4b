/** Seeded property tests. `SOFTMARGIN_SEEDS=50` runs fifty times as many cases, for a longer search. */
import { Random } from "./random.js";

const MULTIPLE = Number(process.env["SOFTMARGIN_SEEDS"] || 1);

/** Checks a property with the seeds 1 to `count`. A failure says which seed it was. */
export async function forSeeds(count: number, check: (random: Random) => Promise<unknown>): Promise<void> {
  for (let seed = 1; seed <= count * MULTIPLE; seed++) {
    try {
      await check(new Random(seed));
    } catch (error) {
      if (error instanceof Error) error.message = `With seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}
