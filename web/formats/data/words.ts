/** Text as TF-IDF columns, with the formulas of scikit-learn's `TfidfVectorizer`. */
import type { TextFeature } from "../../core/schema.js";
import { indexInSteps, runAtOnce, type Steps } from "../slices.js";

let segmenter: Intl.Segmenter | undefined;
const columnsOf = /* @__PURE__ */ new WeakMap<TextFeature, ReadonlyMap<string, number>>();

/** The words of a text, in lower case. The segmenter is slow, so it sees only the pieces that need it. */
export function wordsOf(text: string): string[] {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .split(/[\s。、]+/)
    .flatMap(
      (piece) =>
        /^[a-z\d]+(?=[,.:;!?]*$)/.exec(piece)?.[0] ??
        [...(segmenter ??= new Intl.Segmenter("en", { granularity: "word" })).segment(piece)].flatMap((part) =>
          part.isWordLike ? part.segment : [],
        ),
    );
}

/** The column of each word. It is kept for `wordWeights`, so a caller that can pause should ask first. */
export function* columnsOfWords(feature: TextFeature): Steps<ReadonlyMap<string, number>> {
  const columns = columnsOf.get(feature) ?? (yield* indexInSteps(feature.words));
  columnsOf.set(feature, columns);
  return columns;
}

/** For each known word of a text, in order, its column and its count × idf. Those weights together have length 1. */
export function wordWeights(feature: TextFeature, text: string): [column: number, weight: number][] {
  const columns = columnsOf.get(feature) ?? runAtOnce(columnsOfWords(feature));
  const weights = new Map<number, number>();
  for (const word of wordsOf(text)) {
    const column = columns.get(word);
    if (column !== undefined) weights.set(column, (weights.get(column) ?? 0) + feature.idf[column]);
  }
  const entries = [...weights].sort((a, b) => a[0] - b[0]);
  const length = Math.sqrt(entries.reduce((sum, [, weight]) => sum + weight * weight, 0));
  return entries.map(([column, weight]) => [column, weight / length]);
}
