import type { Task } from "../../../core/predictor.js";
import type { Language } from "../../text/language.js";
import { WORDS } from "../words.js";
import { GENERATORS, type Generator, type GeneratorName } from "./generators.js";

/** The built-in data sets, by the names that links and attributes hold. */
export const DATASETS = [...(Object.keys(GENERATORS) as GeneratorName[]), "homework", "iris", "penguins"] as const;

/** One of `DATASETS`. */
export type DatasetName = (typeof DATASETS)[number];

/** What a set is called in a menu. */
export function datasetTitle(name: DatasetName, language: Language): string {
  return WORDS[language].sets[name];
}

/** The task, the size and the noise that suit a set, unless it is a fixed one. */
export function generatorDefaults(name: DatasetName): Generator | undefined {
  return name in GENERATORS ? GENERATORS[name as GeneratorName] : undefined;
}

/** The sets that a task can use. The first is its default, so that of classification serves no other. */
export function datasetsFor(task: Task): readonly DatasetName[] {
  if (task === "classification") return DATASETS.filter((name) => !generatorDefaults(name)?.task);
  return task === "regression"
    ? ["sine", "line", "iris", "penguins"]
    : ["clusters", ...datasetsFor("classification").slice(1)];
}

/** The set and the task that some settings come to. The default task gives way to the set, and any other set to the task. */
export function builtInChoice(given: { readonly dataset: DatasetName; readonly task: Task }): typeof given {
  const task = given.task === "classification" ? (generatorDefaults(given.dataset)?.task ?? given.task) : given.task;
  const suited = datasetsFor(task);
  return { task, dataset: suited.includes(given.dataset) ? given.dataset : suited[0] };
}
