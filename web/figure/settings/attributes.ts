/** Settings as text: the attributes of the element, which are also the parameters of a link. */
import { show } from "../../core/wording.js";
import type { Sentence } from "../text/errors.js";
import { WORDS } from "../text/words/index.js";
import { FIELDS, INITIAL, namesOf, textOf, type SettingName, type Settings } from "./settings.js";

/** The version of the attributes. Whatever is stored says which it was written for, in the attribute `version`. */
export const VERSION = 2;

/** Texts by the names of their attributes. */
export type Attributes = Readonly<Record<string, string>>;

/** The name of the attribute of a setting: "test-src" for `testSrc`. */
export function attributeOf(name: SettingName): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** The settings by the names of their attributes. */
export const SETTING_OF: ReadonlyMap<string, SettingName> = new Map(
  namesOf(FIELDS).map((name) => [attributeOf(name), name]),
);

/** What some attributes say. */
export interface Reading {
  readonly settings: Partial<Settings>;
  /** By attribute, why it was not taken. Its setting is then left out. */
  readonly problems: ReadonlyMap<string, Sentence>;
}

/** Texts by the names of their attributes, where `null` is one that was removed. */
type GivenAttributes = Readonly<Record<string, string | null>>;

/** The attributes of an earlier version as those of the present one. In version 1, the default of `scale` was "none". */
export function migrate(attributes: GivenAttributes): GivenAttributes {
  const { version, scale, pin } = attributes as Partial<GivenAttributes>;
  if (version?.trim() !== "1") return attributes;
  return {
    ...attributes,
    version: String(VERSION),
    scale: scale ?? "none",
    ...(pin && { pin: pin.replace(/(^|&)scale=?(?=&|$)/, "$1scale=none") }),
  };
}

/** Reads attributes of any version. Names that are not ours are passed over. */
export function readAttributes(attributes: GivenAttributes): Reading {
  const settings: Record<string, unknown> = {};
  const problems = new Map<string, Sentence>();
  for (const [attribute, text] of Object.entries(migrate(attributes))) {
    if (attribute === "version" && text !== null && text.trim() !== String(VERSION)) {
      problems.set(attribute, (language) => WORDS[language].problems.version(show(text)));
    }
    const name = SETTING_OF.get(attribute);
    if (!name) continue;
    const field = FIELDS[name];
    const value = text === null ? field.initial : field.read(text);
    if (text === null || value !== undefined) settings[name] = value;
    else problems.set(attribute, (to) => WORDS[to].problems.attribute(`${attribute}=${show(text)}`, field.rule(to)));
  }
  return { settings, problems };
}

/** The attributes that give these settings. Defaults are left out, and so is data that is not text. */
export function writeAttributes(settings: Partial<Settings>): Attributes {
  const attributes: Record<string, string> = {};
  for (const name of namesOf(FIELDS)) {
    const text = textOf(name, settings[name]);
    if (text !== undefined && text !== textOf(name, INITIAL[name])) attributes[attributeOf(name)] = text;
  }
  // Only in a regression may the default of C be other than 1.
  if (settings.c === 1 && settings.task !== "regression") delete attributes["c"];
  return attributes;
}
