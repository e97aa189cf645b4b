import type { FitOptions } from "../../figure/state/fit.js";
import type { Language } from "../../figure/text/language.js";
import { WORDS } from "../../figure/text/words/index.js";

/** A change that advice may suggest. */
export type Remedy = keyof (typeof WORDS)["en"]["remedies"];

/** A sentence that suggests those of some remedies that these options leave open: a linear kernel has no γ to lower. */
export function suggestion(remedies: readonly Remedy[], options: FitOptions, language: Language): string {
  const isOpen: Partial<Record<Remedy, boolean>> = {
    smallerC: options.C !== undefined,
    smallerGamma: options.gamma !== undefined,
    otherGamma: options.gamma !== undefined,
    smallerDegree: (options.degree ?? 0) > 1,
    simplerKernel: options.kernel !== "linear",
    scaling: options.scale === "none",
  };
  const words = WORDS[language];
  const open = remedies.filter((remedy) => isOpen[remedy] ?? true).map((remedy) => words.remedies[remedy]);
  return open.length > 0 ? words.advice.try(new Intl.ListFormat(language, { type: "disjunction" }).format(open)) : "";
}
