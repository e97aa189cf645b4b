/** An author's mistakes that no single attribute shows when it is read. Left unsaid, they would give another figure. */
import { suggest } from "../core/suggest.js";
import { show } from "../core/wording.js";
import { CONTROLS } from "./controls/index.js";
import { datasetsFor } from "../figure/data/sets/index.js";
import { WORDS as DATA_WORDS } from "../figure/data/words.js";
import { DATASET_ALIAS, holdsRestOfPage } from "./host/contents.js";
import { translate } from "../figure/text/messages/index.js";
import { PANELS } from "./panels/index.js";
import { READOUTS } from "./readouts/index.js";
import { SETTING_OF } from "../figure/settings/attributes.js";
import { INITIAL } from "../figure/settings/settings.js";
import type { Figure } from "../figure/state/figure.js";
import type { Sentence } from "../figure/text/errors.js";
import { WORDS } from "../figure/text/words/index.js";

/** Names in the settings that stand for nothing. */
export function unknownNames({ settings, dataset, data }: Figure): Sentence[] {
  const { controls, readouts, panels, tabs, tab, pair } = settings;
  const lists: [attribute: string, given: readonly string[], allowed: readonly string[]][] = [
    ["controls", controls, Object.keys(CONTROLS)],
    ["readouts", readouts, READOUTS],
    ["panels", panels, [...PANELS.keys()]],
    ["tabs", tabs.flatMap((group) => group.split("+")), [...PANELS.keys()]],
  ];
  if (tab) lists.push(["tab", [tab], [...PANELS.keys()]]);
  if (dataset && dataset.table.sources?.data === undefined && settings.dataset !== INITIAL.dataset && !data.isLoading) {
    lists.push(["dataset", [settings.dataset], datasetsFor(dataset.task)]);
  }
  // Once the reader has changed the data, a pair that no longer fits is not the author's mistake.
  if (pair && dataset && dataset.classes.length > 2 && !data.canUndo) {
    lists.push(["pair", pair, dataset.classes.map(String)]);
  }
  return lists.flatMap(([attribute, given, allowed]): Sentence[] => {
    const unknown = given.filter((name) => name !== "none" && !allowed.includes(name));
    const sentence: Sentence = (language) => {
      const { problems, rules } = WORDS[language];
      return problems.attribute(`${attribute}=${show(unknown.join(" "))}`, rules.choice(allowed.join(", ")));
    };
    return unknown.length > 0 ? [sentence] : [];
  });
}

/** Errors in an author's data that did not stop it from being read. The playground shows a reader's in its Data tab. */
export function dataErrors({ dataset, data }: Figure): Sentence[] {
  const { authored } = data;
  if (!dataset || !(authored.data ?? authored.src ?? authored.testData ?? authored.testSrc)) return [];
  const { reading, testReading, test } = dataset.table;
  const notices = reading?.notices.filter(({ code }) => code === "strayCell") ?? [];
  const errors = notices.map(
    (notice): Sentence =>
      (language) =>
        translate(notice, language),
  );
  return testReading && !test ? [...errors, (to) => DATA_WORDS[to].inTest(DATA_WORDS[to].noLabels)] : errors;
}

/** Attributes that are nearly ours, and an end tag that is plainly missing. */
export function markupErrors(element: Element): Sentence[] {
  const names = [...SETTING_OF.keys(), DATASET_ALIAS, "version", "loading"];
  const isKnown = (name: string): boolean => names.includes(name) || /^(data|aria)-|^(class|style|id)$/.test(name);
  const misspelt = element.getAttributeNames().flatMap((name): Sentence[] => {
    if (isKnown(name)) return [];
    // A typing error seldom touches the first letter, while a host's own `node` or `x-data` differs in just that.
    const alike = names.filter((ours) => ours.startsWith(name[0]));
    const meant = suggest(name, alike);
    return meant ? [(language) => WORDS[language].problems.misspelt(name, meant)] : [];
  });
  const isUnclosed = holdsRestOfPage(element) && element.querySelector("svm-figure, h1, h2, h3") !== null;
  return isUnclosed ? [...misspelt, (language) => WORDS[language].problems.unclosed] : misspelt;
}
