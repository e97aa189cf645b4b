/** From a table to the problem that is trained: the choice of classes and of test rows, then the reader's edits. */
import { splitRows, type Task } from "../../api/index.js";
import type { Label } from "../../core/labels.js";
import { gatherRows, type Rows } from "../../core/matrix.js";
import { TranslatableError } from "../text/errors.js";
import { WORDS } from "../text/words/index.js";
import type { Change, Edits } from "./edits.js";
import type { Sample, Table } from "./table.js";

/** Rows, each with the index of its class among a dataset's `classes`; −1 for a test row of some other class. */
export interface Classified {
  readonly X: Rows;
  readonly classOf: Int32Array;
  /** The y of a regression. */
  readonly targets?: Float64Array | undefined;
  /** For each row, the id that stays with it through edits. They ascend. */
  readonly ids: Int32Array;
}

/**
 * The rows that a figure trains on. It never changes: an edit makes a new one. Outside classification the classes are −1
 * and 1, and every row is of the second, so that one f and one kind of mark serve all tasks.
 */
export interface Dataset extends Classified {
  readonly task: Task;
  /** The labels that the model gets, sorted. Of two, the second is the positive one. Edits may leave a class empty. */
  readonly classes: readonly Label[];
  /** What each class is called; `undefined` is "the rest". Show them with `className`. */
  readonly classNames: readonly (string | undefined)[];
  /** All the classes of the table, sorted. Unless a positive class is chosen, this is `classes` itself. */
  readonly labels: readonly Label[];
  /** For each of `labels`, its index among `classes`, unless its rows are left out. */
  readonly classOfLabel: readonly (number | undefined)[];
  readonly featureNames: readonly string[];
  /** What to call the y of a regression. */
  readonly targetName: string;
  readonly test: Classified | undefined;
  /** The ids of the table's rows that are in `test`, if that was split off from them. */
  readonly heldOut?: ReadonlySet<number>;
  readonly table: Table;
  /** The same before any edit, unless this is it. */
  readonly unedited?: Dataset;
}

/** The distinct labels, in the order of a model's `classes`. */
export function classesOf(y: readonly Label[]): Label[] {
  return [...new Set(y)].sort((a, b) => (a < b ? -1 : 1));
}

/** Whether the rows are points of a plane, so that they can be dragged and a boundary or a curve can be drawn among them. */
export function isPlane({ X, targets }: Dataset): boolean {
  return X.cols === (targets ? 1 : 2);
}

/** The rows as they were before any edit. */
export function originOf(dataset: Dataset): Dataset {
  return dataset.unedited ?? dataset;
}

/** The line of the file on which a row starts, unless the row was added or came from no file of the user's. */
export function lineOf({ table }: Dataset, id: number): number | undefined {
  return table.sources?.data === undefined ? undefined : table.reading?.lines.at(id);
}

/** All the classes of a table; or, as +1 and −1, the class named `positive` against `negative` or else the rest. */
export function chooseClasses(table: Table, positive: string | undefined, negative: string | undefined): Dataset {
  const { task, featureNames, test, reading } = table;
  const hasClasses = task === "classification";
  const labels = hasClasses ? classesOf(table.y) : [-1, 1];
  let classes = labels;
  let classNames: Dataset["classNames"] = labels.map((label) => nameOf(label, labels));
  let classIndexOf = hasClasses ? classIndexAmong(labels) : () => 1;
  if (hasClasses && positive !== undefined) {
    const [plus, minus] = [labelNamed(positive, labels), negative === undefined ? null : labelNamed(negative, labels)];
    const others = labels.filter((label) => label !== plus && (minus === null || label === minus));
    classes = [-1, 1];
    classNames = [others.length === 1 ? nameOf(others[0], labels) : undefined, nameOf(plus, labels)];
    const isLabel = (given: Label, label: Label): boolean => String(given) === String(label);
    classIndexOf = (label) => (isLabel(label, plus) ? 1 : minus === null || isLabel(label, minus) ? 0 : undefined);
  }
  return {
    ...classify(table, task, classIndexOf),
    task,
    classes,
    classNames,
    labels,
    classOfLabel: hasClasses ? labels.map(classIndexOf) : [0, 1],
    featureNames,
    targetName: reading?.labelName || "y",
    table,
    test: test && classify(test, task, classIndexOf),
  };
}

/** A dataset with a share of its table set aside for testing, as `splitRows` does it. A test file takes precedence. */
export function holdOut(whole: Dataset, share: number, seed: number): Dataset {
  const { X, y, sources } = whole.table;
  const test = Math.min(share, 1 - 1 / X.rows);
  if (test === 0 || sources?.testData !== undefined) return whole;
  return editRows(
    { ...whole, test: undefined, heldOut: new Set(splitRows(X, y, { test, seed }).test.rows) },
    new Map(),
  );
}

/** The index among a dataset's classes that a change gives its row, unless that class is not in use. */
export function classAfter(change: Change, { classOfLabel }: Dataset): number | undefined {
  return change.isOfTable ? classOfLabel.at(change.class) : change.class;
}

/** A dataset with edits made. Those that do not fit its rows, classes or features are passed over. */
export function applyEdits(unedited: Dataset, edits: Edits): Dataset {
  return edits.size === 0 ? unedited : { ...editRows(unedited, edits), unedited };
}

/** The number of rows of each class. */
export function classSizes({ classes, classOf }: Dataset): number[] {
  const sizes = classes.map(() => 0);
  for (const classIndex of classOf) sizes[classIndex]++;
  return sizes;
}

/** The label or the target of each row, as `train` takes them. */
export function labelsOf({ classOf, classes, targets }: Dataset): Label[] {
  return targets ? [...targets] : Array.from(classOf, (classIndex) => classes[classIndex]);
}

/** Edits reach the rows that are held out too, and never bring one of them back into training. */
function editRows(unedited: Dataset, edits: Edits): Dataset {
  const { task, classes, labels, table, test, heldOut } = unedited;
  const rowCount = table.y.length;
  // Ids that are absent from this array are those of rows that are left out.
  const classById: (number | undefined)[] = [];
  for (const { ids, classOf } of heldOut && test ? [unedited, test] : [unedited]) {
    ids.forEach((id, row) => (classById[id] = classOf[row]));
  }
  const positions = new Map<number, readonly number[]>();
  for (const [id, edit] of edits) {
    if (edit === "removed") {
      classById[id] = undefined;
      continue;
    }
    const at = isPlane(unedited) ? edit.at : undefined;
    const hasRow = id < rowCount ? edit.isOfTable || classById[id] !== undefined : at !== undefined;
    if (!hasRow || edit.class >= (edit.isOfTable ? labels : classes).length) continue;
    classById[id] = task === "classification" ? classAfter(edit, unedited) : 1;
    if (at) positions.set(id, at);
  }
  const part = (isHeldOut: boolean): Classified => {
    const ids = [...classById.keys()].filter((id) => classById[id] !== undefined && !!heldOut?.has(id) === isHeldOut);
    // An added row starts as a copy of the first, and is then moved as any other is.
    const rows = ids.map((id) => (id < rowCount ? id : 0));
    const X = gatherRows(table.X, rows);
    const targets = unedited.targets && Float64Array.from(rows, (row) => Number(table.y[row]));
    ids.forEach((id, row) => {
      const at = positions.get(id);
      if (at && targets) [X.data[row], targets[row]] = at;
      else if (at) X.data.set(at, 2 * row);
    });
    return { X, targets, ids: Int32Array.from(ids), classOf: Int32Array.from(ids, (id) => classById[id] ?? 0) };
  };
  return { ...unedited, ...part(false), test: heldOut ? part(true) : test };
}

function classify({ X, y }: Sample, task: Task, classIndexOf: (label: Label) => number | undefined): Classified {
  const classOfLabel = y.map(classIndexOf);
  const kept = [...classOfLabel.keys()].filter((row) => classOfLabel[row] !== undefined);
  return {
    X: kept.length === y.length ? X : gatherRows(X, kept),
    classOf: Int32Array.from(kept, (row) => classOfLabel[row] ?? -1),
    targets: task === "regression" ? Float64Array.from(y, Number) : undefined,
    ids: Int32Array.from(kept),
  };
}

/** By text, since a test file whose labels are all numbers is read as numbers, whatever the training file held. */
function classIndexAmong(labels: readonly Label[]): (label: Label) => number | undefined {
  const classOfLabel = new Map(labels.map((label, classIndex) => [String(label), classIndex]));
  return (label) => classOfLabel.get(String(label)) ?? -1;
}

function nameOf(label: Label, labels: readonly Label[]): string {
  const areSigns = labels.length === 2 && labels[0] === -1 && labels[1] === 1;
  return areSigns ? (label === 1 ? "+1" : "−1") : String(label);
}

/** The label that has a name. It throws if there is none. */
export function labelNamed(name: string, labels: readonly Label[]): Label {
  const found = labels.find((label) => String(label) === name) ?? labels.find((label) => label === Number(name));
  if (found !== undefined) return found;
  throw new TranslatableError((language) => WORDS[language].problems.noSuchClass(name, labels.slice(0, 12).join(", ")));
}
