/** The summary of a trained model: what it is, its three counts and its certificate. */
import type { AnyTrainedModel, Counts, Data, Report } from "../api/index.js";
import { KERNELS, kernelKind } from "../core/kernels.js";
import { sum } from "../core/lists.js";
import type { BaseSolution } from "../core/solution.js";
import { counted, grouped, rounded, show } from "../core/wording.js";

/** The summary as JSON and as lines. With several class pairs it has their totals, and the worst status and violation. */
export function summarise(data: Data, model: AnyTrainedModel, path?: string): { json: object; lines: string[] } {
  const solutions: readonly BaseSolution[] = model.solutions;
  const counts = totalCounts(solutions.map(({ counts }) => counts));
  const report = totalReport(solutions.map(({ report }) => report));
  const { rows, cols } = data.X;
  const { task, options } = model;
  const classes = task === "classification" ? model.classes : undefined;
  const label = data.schema.kind === "table" && task !== "one-class" ? data.labelName : undefined;
  const supportVectors = model.support.length;

  const kernel = kernelKind(options.kernel);
  const numbers = (["C", "nu", "epsilon", ...KERNELS[kernel].parameters, "rank"] as const).map(
    (name) => [name, options[name]] as const,
  );
  const pairs = solutions.length > 1 ? `, over ${grouped(solutions.length)} class pairs` : "";
  const table = {
    Data: [
      counted(rows, "row"),
      counted(cols, "feature"),
      classes && `${classes.length} classes`,
      label && `label ${show(label)}`,
    ],
    Model: [task, settingsText({ kernel, ...Object.fromEntries(numbers), scale: options.scale })],
    Rows: [
      `${grouped(counts.nonSv)} non-SV`,
      `${grouped(counts.free)} free`,
      `${grouped(counts.bounded)} bounded${pairs}`,
    ],
    Certificate: [
      report.status,
      report.rank !== undefined && `for the low-rank kernel on ${counted(report.rank, "landmark")}`,
      report.exact ? "exact" : "not exact",
      `KKT violation ${report.kktViolation.toExponential(1)}`,
      `dual ${rounded(report.dual)}`,
      `gap ${report.gap.toExponential(1)}`,
    ],
    ...(path !== undefined && {
      Saved: [path, model.storedRows > 0 && `which holds ${counted(model.storedRows, "training row")}`],
    }),
  };
  return {
    json: { task, rows, features: cols, label, classes, options, supportVectors, counts, report, model: path },
    lines: Object.entries(table).map(([heading, parts]) => summaryLine(heading, parts.filter(Boolean).join(", "))),
  };
}

/** One line of a summary. */
export function summaryLine(heading: string, text: string): string {
  return heading.padEnd(13) + text;
}

/** "C 10, gamma 0.25", for those of some values that are there. */
export function settingsText(values: object): string {
  const present = Object.entries(values).filter(([, value]) => value !== undefined);
  const text = (value: unknown): string =>
    typeof value === "number"
      ? String(Number(value.toPrecision(4)))
      : typeof value === "string"
        ? value
        : JSON.stringify(value);
  return present.map(([name, value]) => `${name} ${text(value)}`).join(", ");
}

function totalCounts(all: readonly Counts[]): Counts {
  const total = (name: keyof Counts): number => sum(all.map((counts) => counts[name]));
  return { nonSv: total("nonSv"), free: total("free"), bounded: total("bounded") };
}

function totalReport(all: readonly Report[]): Report {
  const total = (name: "iterations" | "primal" | "dual" | "gap"): number => sum(all.map((report) => report[name]));
  return {
    status: all.find(({ status }) => status !== "optimal")?.status ?? "optimal",
    exact: all.every(({ exact }) => exact),
    iterations: total("iterations"),
    kktViolation: all.reduce((worst, { kktViolation }) => Math.max(worst, kktViolation), 0),
    primal: total("primal"),
    dual: total("dual"),
    gap: total("gap"),
    ...(all[0].rank !== undefined && { rank: all[0].rank }),
  };
}
