/** What a link asks for. Anyone may have written it, so all of it is checked, and it fetches nothing by itself. */
import { html, nothing, type TemplateResult } from "lit/html.js";
import { show } from "../core/wording.js";
import { attributeOf, readAttributes, SETTING_OF, type Attributes } from "../element/settings/attributes.js";
import { DATA_FIELDS, namesOf } from "../element/settings/settings.js";
import { languageFor, type Language } from "../element/text/language.js";
import type { Sentence } from "../element/text/trouble.js";
import { readHash } from "./link.js";
import { WORDS } from "./words.js";

/** The parameters that are the page's, and not the figure's. */
const OF_PAGE = ["version", "lang", "share", "omitted"];
/** The attributes that mean nothing without their data. */
const OF_DATA = [...namesOf(DATA_FIELDS).map(attributeOf), "axes", "pair", "pin", "point", "highlight"];

/** A link, as it was understood. */
export interface Arrival {
  /** Those that are good; or none at all, if the link describes no figure. */
  readonly attributes: Attributes | undefined;
  /** The addresses that the attributes would fetch. */
  readonly requests: readonly string[];
  readonly language: Language | undefined;
  /** Whether it asks for the Share dialog. */
  readonly isForSharing: boolean;
  readonly problems: readonly Sentence[];
}

/** Reads the hash of an address. */
export async function readLink({ hash, href }: { readonly hash: string; readonly href: string }): Promise<Arrival> {
  const { parameters, isDamaged } = await readHash(hash);
  const refusals = readAttributes(parameters).problems;
  const problems = [...refusals.values()];
  const unknown = Object.keys(parameters).filter((name) => !SETTING_OF.has(name) && !OF_PAGE.includes(name));
  if (unknown.length > 0) problems.push((to) => WORDS[to].link.unknown(unknown.slice(0, 8).map(show).join(", ")));
  if (isDamaged) problems.push((to) => WORDS[to].link.damaged);
  if ("omitted" in parameters) problems.push((to) => WORDS[to].link.omitted);

  const good = Object.entries(parameters).filter(([name]) => SETTING_OF.has(name) && !refusals.has(name));
  const sources = good.filter(([name]) => name === "src" || name === "test-src").map(([, address]) => address);
  const requests = sources.flatMap((address) => webAddress(address, href) ?? []);
  const stray = sources.find((address) => !webAddress(address, href));
  if (stray !== undefined) problems.push((to) => WORDS[to].link.badAddress(show(stray)));

  const attributes = stray === undefined ? Object.fromEntries(good) : withoutData(Object.fromEntries(good));
  const hasFigure = good.length > 0 || ("version" in parameters && !isDamaged);
  return {
    attributes: hasFigure ? attributes : undefined,
    requests: stray === undefined ? requests : [],
    language: "lang" in parameters ? languageFor([parameters["lang"]]) : undefined,
    isForSharing: "share" in parameters,
    problems,
  };
}

/** The same figure, on the example's points. */
export function withoutData(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => !OF_DATA.includes(name)));
}

/** What went wrong with a link, and what it asks leave for. `onAnswer` is told whether the reader gave that. */
export function arrivalView(
  { problems, requests }: Pick<Arrival, "problems" | "requests">,
  language: Language,
  onAnswer: (mayFetch: boolean) => void,
): TemplateResult {
  const { link, dismiss } = WORDS[language];
  const sentences = problems.map((tell) => tell(language));
  if (requests.length > 0) sentences.push(link.request(requests.join(", ")));
  const notice = html`<p class="notice warning">
    <span>${sentences.join(" ")}</span>
    ${requests.length > 0 ? html`<button @click=${() => onAnswer(true)}>${link.consent}</button>` : nothing}
    <button @click=${() => onAnswer(false)}>${dismiss}</button>
  </p>`;
  return html`<div class="arrival" role="alert">${sentences.length > 0 ? notice : nothing}</div>`;
}

/** In full, and without a user name that could pass for the host, so that the reader sees where it leads. */
function webAddress(address: string, base: string): string | undefined {
  try {
    const { protocol, origin, pathname, search } = new URL(address, base);
    const whole = origin + pathname + search;
    return /^https?:$/.test(protocol) ? (whole.length > 300 ? `${whole.slice(0, 300)}…` : whole) : undefined;
  } catch {
    return undefined;
  }
}
