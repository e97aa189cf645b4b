import real from "virtual:real-sets";
import type { SourceSettings } from "../settings/settings.js";
import type { Arrays } from "../data/table.js";
import { generate, GENERATORS } from "../data/sets/generators.js";
import { builtInChoice } from "../data/sets/index.js";
import type { ReadRequest } from "./read-table.js";

const AXES = ["x₁", "x₂"];

const HEADERS = {
  iris: "sepal length,sepal width,petal length,petal width,species",
  penguins: "bill length,bill depth,flipper length,body mass,species",
};

const HOMEWORK: Arrays = {
  X: { data: [1, 0, 0, 1, 0, -1, -1, 0, 0, 2, 0, -2, -2, 0], rows: 7, cols: 2 },
  y: [-1, -1, -1, 1, 1, 1, 1],
  featureNames: AXES,
};

/** A built-in set, as the settings by which an author could have given it: a real one as CSV, the others as arrays. */
export function builtIn(settings: SourceSettings): Partial<ReadRequest> & Pick<ReadRequest, "data"> {
  const { dataset, task } = builtInChoice(settings);
  if (dataset === "homework") return { data: HOMEWORK };
  if (dataset === "iris" || dataset === "penguins") {
    const label = settings.label ?? HEADERS[dataset].split(",")[task === "regression" ? 3 : 4];
    const lines = real[dataset][0].map((_, row) => real[dataset].map((column) => column[row]).join());
    return { data: [HEADERS[dataset], ...lines].join("\n"), label };
  }
  const { size, noise } = GENERATORS[dataset];
  const { test, ...sample } = generate(dataset, settings.size ?? size, settings.noise ?? noise, settings.seed);
  return { task, data: { ...sample, featureNames: task === "regression" ? ["x"] : AXES }, testData: test };
}
