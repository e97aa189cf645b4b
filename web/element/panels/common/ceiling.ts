import type { Language } from "../../text/language.js";
import { rounded } from "../../text/numbers.js";
import { WORDS } from "./words.js";

/** What a chart of α says when C is not on it. */
export function missingCeiling(C: number, language: Language): string {
  return C === Infinity ? WORDS[language].noCeiling : WORDS[language].farCeiling(rounded(C));
}
