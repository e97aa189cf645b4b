/** Keeps a reader's edits when the same file is read with other features, or other classes are chosen from it. */
import type { Label } from "../../core/labels.js";
import { isPlane, type Dataset } from "./dataset.js";
import type { Change, Edits } from "./edits.js";
import type { Table } from "./table.js";

/**
 * The edits of one unedited dataset as edits of another from the same source. A removal always holds. A class holds for
 * the same task and label column, and a position for the same two axes.
 */
export function carryEdits(edits: Edits, from: Dataset, to: Dataset): Edits {
  const hasSameLabel = from.task === to.task && from.targetName === to.targetName;
  const axesOf = ({ featureNames, targets, targetName }: Dataset): string =>
    JSON.stringify([featureNames, targets && targetName]);
  const hasSamePlane = isPlane(from) && axesOf(from) === axesOf(to);
  const matchRow = rowMatcher(from.table, to.table);
  const carried = new Map<number, Change | "removed">();
  for (const [oldId, edit] of edits) {
    const isAdded = oldId >= from.table.y.length;
    const id = isAdded ? oldId - from.table.y.length + to.table.y.length : matchRow(oldId);
    if (id === undefined || (isAdded && !hasSamePlane)) continue;
    if (edit === "removed") {
      carried.set(id, edit);
      continue;
    }
    const ownLabel = to.targets ? 1 : to.table.y.at(id);
    const label = hasSameLabel ? labelOf(edit, from.table.y.at(oldId), from) : ownLabel;
    const classIndex = to.labels.findIndex((each) => String(each) === String(label));
    const at = hasSamePlane ? edit.at : undefined;
    if (classIndex < 0 || (!at && to.labels[classIndex] === ownLabel)) continue;
    carried.set(id, { class: classIndex, at, isOfTable: to.classes !== to.labels });
  }
  return carried;
}

/** The class of the table that a change gives a row. For "the rest" it is the row's own if that is among them. */
function labelOf(change: Change, ownLabel: Label | undefined, { labels, classOfLabel }: Dataset): Label | undefined {
  if (change.isOfTable) return labels.at(change.class);
  const candidates = labels.filter((_, at) => classOfLabel[at] === change.class);
  return candidates.find((label) => label === ownLabel) ?? candidates.at(0);
}

/** Which rows are dropped for a missing value depends on the features, so rows are matched by their lines in the file. */
function rowMatcher(from: Table, to: Table): (id: number) => number | undefined {
  const [before = [], after = []] = [from.reading?.lines, to.reading?.lines];
  if (before.length === after.length && before.every((line, id) => line === after[id])) return (id) => id;
  // A line of JSON may hold many rows, and then it identifies none of them.
  const idByLine = new Map<number, number | undefined>();
  after.forEach((line, id) => idByLine.set(line, idByLine.has(line) ? undefined : id));
  return (id) => idByLine.get(before[id]);
}
