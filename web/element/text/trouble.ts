import { messageOf } from "../../core/wording.js";
import type { Language } from "./language.js";

/** A sentence that is put into words only when it is shown, as the language may change meanwhile. */
export type Sentence = (language: Language) => string;

/** An error that can be told in any language. */
export class Trouble extends Error {
  constructor(readonly tell: Sentence) {
    super(tell("en"));
  }
}

/** What to tell the reader of anything that was thrown. The library's own errors are in English. */
export function explain(thrown: unknown, language: Language): string {
  return thrown instanceof Trouble ? thrown.tell(language) : messageOf(thrown);
}
