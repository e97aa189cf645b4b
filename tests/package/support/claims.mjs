/** Checks the `// => value` comments of a sample, inside the process that runs it. */
import { inspect } from "node:util";

let checked = 0;

export function check(actual, claimed, claimText, statement) {
  checked++;
  if (!matches(actual, claimed, claimText)) throw new Error(`${statement} gives ${inspect(actual)}, not ${claimText}`);
}

/** A claim that follows no statement, or one that is never reached, would otherwise pass unseen. */
export function requireChecked(count) {
  if (checked < count) throw new Error(`Only ${checked} of the ${count} "// =>" comments were checked`);
}

function matches(actual, claimed, claimText) {
  if (typeof claimed === "number" && typeof actual === "number") {
    return actual === claimed || Math.abs(actual - claimed) <= tolerance(claimed, claimText);
  }
  if (Object(claimed) !== claimed || Object(actual) !== actual) return actual === claimed;
  const keys = Object.keys(claimed);
  return (
    keys.length === Object.keys(actual).length && keys.every((key) => matches(actual[key], claimed[key], claimText))
  );
}

/** Half a unit of the last decimal that was written. A number with none is meant exactly. */
function tolerance(claimed, claimText) {
  const literals = [...claimText.matchAll(/\d+\.(\d+)(?:e([-+]?\d+))?/g)];
  const written = literals.find(([text]) => Number(text) === Math.abs(claimed));
  return written ? 0.5 * 10 ** (Number(written[2] ?? 0) - written[1].length) : 1e-6;
}
