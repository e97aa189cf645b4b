import { extentOf } from "../../plot/frame.js";
import { STRINGS } from "../strings.js";
import type { Dataset } from "./dataset.js";
import type { Fit } from "./fitter.js";

const TEXT = STRINGS.advice;
/** An axis with this many times the span of the other drowns it in every distance and dot product. */
const UNEVEN_SPANS = 100;
/** Among fewer points than this it is normal for all to be support vectors. */
const FEW_POINTS = 30;
const MOST = 0.75;

/**
 * What looks wrong in a fit, and what to try. The library's own warnings will not do here: they name options that the
 * page does not have, and number the two axes as if they were the file's first columns.
 */
export function adviceOn(fit: Fit, dataset: Dataset): string[] {
  const { status } = fit.solution.report;
  const ofFit = status === "optimal" ? mostlySupport(fit) : TEXT[status];
  return [ofFit, unevenAxes(dataset)].filter((advice) => advice !== undefined);
}

function mostlySupport({ solution: { counts, rows } }: Fit): string | undefined {
  if (rows.length < FEW_POINTS || counts.free + counts.bounded < MOST * rows.length) return undefined;
  return counts.bounded > counts.free ? TEXT.mostlyBounded : TEXT.mostlyFree;
}

function unevenAxes({ points, axisNames }: Dataset): string | undefined {
  const { x, y } = extentOf(points.xy);
  const spans = [x[1] - x[0], y[1] - y[0]];
  const [wide, narrow] = spans[0] > spans[1] ? [0, 1] : [1, 0];
  if (spans[narrow] === 0 || spans[wide] < UNEVEN_SPANS * spans[narrow]) return undefined;
  return TEXT.uneven(axisNames[wide], axisNames[narrow], spans[wide] / spans[narrow]);
}
