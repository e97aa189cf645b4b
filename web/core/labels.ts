/** A class label. All the labels of one problem have the same type. */
export type Label = number | string | boolean;

/** The order of `model.classes`: numbers by value, strings by code unit, false before true. */
export function compareLabels(a: Label, b: Label): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
