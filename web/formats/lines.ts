/** Walks through the text of a file, which may be long. */
import { CELLS_IN_A_STEP, type Steps } from "./slices.js";

/** A text in pieces of whole lines, which end in "\n". Making one string of a long file would hold the thread. */
export type Pieces = readonly string[];

/** The first so many characters of a text. */
export function startOf(text: Pieces, length: number): Pieces {
  const start: string[] = [];
  for (const piece of text) {
    if (length > 0) start.push(piece.slice(0, length));
    length -= piece.length;
  }
  return start;
}

/** Each line that is not empty, with its number from 1. */
export function* linesOf(text: Pieces): Generator<{ content: string; line: number }, undefined> {
  let line = 1;
  for (const piece of text) {
    for (let start = 0; start < piece.length; line++) {
      const next = piece.indexOf("\n", start);
      const end = next < 0 ? piece.length : next;
      if (end > start) yield { content: piece.slice(start, end), line };
      start = end + 1;
    }
  }
}

/** The number of lines that are not empty. */
export function* countLines(text: Pieces): Steps<number> {
  let count = 0;
  for (const lines = linesOf(text); !lines.next().done;) if (++count % CELLS_IN_A_STEP === 0) yield;
  return count;
}

/** `text.replace`, for a pattern with millions of matches of which few change: V8's would first collect them all. */
export function replaceFew(text: string, pattern: RegExp, change: (found: string, at: number) => string): string {
  let [result, copied] = ["", 0];
  for (const { 0: found, index } of text.matchAll(pattern)) {
    const changed = change(found, index);
    if (changed === found) continue;
    result += text.slice(copied, index) + changed;
    copied = index + found.length;
  }
  return result + text.slice(copied);
}
