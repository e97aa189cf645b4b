import type { Rows } from "../../core/matrix.js";
import { type Feature, featureWidth } from "../../core/schema.js";
import type { Steps } from "../slices.js";
import { wordWeights } from "./words.js";

/** Sparse entries are collected in blocks of so many, since one long list would hold the thread to grow. */
const ENTRIES_IN_A_BLOCK = 65_536;

/** Writes X one row at a time. X is sparse if a feature is text, and otherwise dense. */
export interface RowWriter {
  /** `valueOf` gives each feature's number, the index of its category (−1 for an unknown one), or its text. */
  add(valueOf: (feature: Feature, at: number) => number | string): void;
  finish(): Steps<Rows>;
}

/** A writer of so many rows of some features. */
export function rowWriter(features: readonly Feature[], rows: number): RowWriter {
  let cols = 0;
  const offsets = features.map((feature) => (cols += featureWidth(feature)) - featureWidth(feature));
  const dense = features.some(({ type }) => type === "text") ? undefined : new Float64Array(rows * cols);
  const indptr = new Int32Array(dense ? 0 : rows + 1);
  const blocks: { values: number[]; columns: number[] }[] = [];
  let [row, count] = [0, 0];
  const put = (column: number, value: number): void => {
    if (dense) dense[row * cols + column] = value;
    else if (value) {
      if (count % ENTRIES_IN_A_BLOCK === 0) blocks.push({ values: [], columns: [] });
      const { values, columns } = blocks[blocks.length - 1];
      columns[values.push(value) - 1] = column;
      count++;
    }
  };
  return {
    add(valueOf) {
      for (let at = 0; at < features.length; at++) {
        const feature = features[at];
        const value = valueOf(feature, at);
        if (feature.type === "number") put(offsets[at], value as number);
        else if (feature.type === "text") {
          for (const [column, weight] of wordWeights(feature, value as string)) put(offsets[at] + column, weight);
        } else if (value !== -1) put(offsets[at] + (value as number), 1);
      }
      row++;
      if (!dense) indptr[row] = count;
    },
    *finish() {
      if (dense) return { data: dense, rows, cols };
      const [data, indices] = [new Float64Array(count), new Int32Array(count)];
      for (const [at, { values, columns }] of blocks.entries()) {
        data.set(values, at * ENTRIES_IN_A_BLOCK);
        indices.set(columns, at * ENTRIES_IN_A_BLOCK);
        yield;
      }
      return { data, indices, indptr, rows, cols };
    },
  };
}
