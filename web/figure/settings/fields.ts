/** The kinds of value that a setting may have, each with its way to and from the text of an attribute. */
import { plainly } from "../../core/suggest.js";
import { exact, typed } from "../text/numbers.js";
import type { Sentence } from "../text/errors.js";
import { WORDS } from "../text/words/index.js";

/** How one setting is read and written. */
export interface Field<Value> {
  /** What it is when it is not given. */
  readonly initial: Value;
  /** Gives `undefined` for a text that breaks the rule. */
  read(text: string): Value | undefined;
  /** Gives `undefined` for a value that has no text, such as a file. */
  write(value: NonNullable<Value>): string | undefined;
  /** What the text must be. */
  readonly rule: Sentence;
}

/** One of some names, in any case. `aliases` gives other names for them. */
export function choice<const Name extends string, Initial extends Name | undefined>(
  names: readonly Name[],
  initial: Initial,
  aliases: Readonly<Record<string, Name>> = {},
): Field<Name | Initial> {
  return {
    initial,
    read(text) {
      const plain = plainly(text);
      return Object.hasOwn(aliases, plain) ? aliases[plain] : names.find((name) => plainly(name) === plain);
    },
    write: String,
    rule: (language) => WORDS[language].rules.choice(names.join(", ")),
  };
}

/** A number from `low` to `high`. */
export function range<Initial extends number | undefined>(
  low: number,
  high: number,
  initial: Initial,
): Field<number | Initial> {
  return numeric(
    initial,
    (value) => value >= low && value <= high,
    (language) => WORDS[language].rules.range(low, high),
  );
}

/** A whole number from `low` to `high`. */
export function whole<Initial extends number | undefined>(
  low: number,
  high: number,
  initial: Initial,
): Field<number | Initial> {
  const allows = (value: number): boolean => Number.isInteger(value) && value >= low && value <= high;
  return numeric(initial, allows, (language) => WORDS[language].rules.whole(low, high));
}

/** Any finite number. */
export const FINITE: Field<number | undefined> = numeric(undefined, Number.isFinite, (to) => WORDS[to].rules.finite);

/** A finite number above 0. */
export const POSITIVE: Field<number | undefined> = numeric(
  undefined,
  (value) => value > 0 && value < Infinity,
  (language) => WORDS[language].rules.positive,
);

/** ε, the half-width of a regression's tube. */
export const EPSILON: Field<number | undefined> = {
  ...POSITIVE,
  read: (text) => (typed(text) === 0 ? 0 : POSITIVE.read(text)),
  rule: (language) => WORDS[language].rules.nonNegative,
};

/** ν, a share of the rows. */
export const NU: Field<number> = numeric(
  0.1,
  (value) => value > 0 && value <= 1,
  (language) => WORDS[language].rules.share,
);

/** C, the penalty on slack, where infinity is the hard margin. */
export const PENALTY: Field<number | undefined> = {
  initial: undefined,
  read: (text) => (/^\+?(inf(inity)?|∞|hard)$/i.test(text.trim()) ? Infinity : POSITIVE.read(text)),
  write: exact,
  rule: (language) => WORDS[language].rules.price,
};

/** γ, or the rule of the library that gives it. */
export const GAMMA: Field<number | "scale" | "auto" | undefined> = {
  initial: undefined,
  read: (text) => choice(["scale", "auto"], undefined).read(text) ?? POSITIVE.read(text),
  write: (value) => (typeof value === "number" ? exact(value) : value),
  rule: (language) => WORDS[language].rules.gamma,
};

/** Any text. */
export const TEXT: Field<string | undefined> = { initial: undefined, read: String, write: String, rule: () => "" };

/** On when the attribute is there, unless it says "false". */
export const FLAG: Field<boolean> = {
  initial: false,
  read: (text) => plainly(text) !== "false",
  write: (value) => (value ? "" : "false"),
  rule: () => "",
};

/** Values of another field, between spaces, commas or semicolons, Chinese ones included. */
export function list<Item, Initial extends readonly NonNullable<Item>[] | undefined>(
  item: Field<Item>,
  initial: Initial,
  most = 40,
): Field<readonly NonNullable<Item>[] | (Initial extends undefined ? undefined : never)> {
  return {
    initial: initial as never,
    read(text) {
      const items = text
        .split(/[\s,;，、；]+/, most + 3)
        .filter(Boolean)
        .map((part) => item.read(part));
      return items.length <= most && items.every((value) => value != null) ? items : undefined;
    },
    write: (items) => items.map((value) => item.write(value)).join(" "),
    rule: (language) => WORDS[language].rules.list(most, item.rule(language)),
  };
}

/** Names, which may hold spaces: between commas, or as a JSON array where one of them holds a comma. */
export const NAMES: Field<readonly string[] | undefined> = {
  initial: undefined,
  read(text) {
    if (!/^\s*\[\s*"/.test(text)) return text.split(",").map((name) => name.trim());
    try {
      return (JSON.parse(text) as unknown[]).map(String);
    } catch {
      return undefined;
    }
  },
  write: (names) => (names.some((name) => /,|^[\s[]|\s$/.test(name)) ? JSON.stringify(names) : names.join()),
  rule: (language) => WORDS[language].rules.names,
};

/** "none", "balanced", or weights by the names of classes, such as "yes:3,no:1". */
export const CLASS_WEIGHT: Field<string> = {
  initial: "none",
  read: (text) => choice(["none", "balanced"], undefined).read(text) ?? (namedWeights(text) && text),
  write: String,
  rule: (language) => WORDS[language].rules.classWeight,
};

/** The weights of such a list, or nothing if the text is not one. */
export function namedWeights(text: string): (readonly [name: string, weight: number])[] | undefined {
  const weights = NAMES.read(text)?.map((item) => {
    const colon = item.lastIndexOf(":");
    return [item.slice(0, colon).trim(), colon > 0 ? (POSITIVE.read(item.slice(colon + 1)) ?? 0) : 0] as const;
  });
  return weights?.every(([, weight]) => weight > 0) ? weights : undefined;
}

function numeric<Initial extends number | undefined>(
  initial: Initial,
  allows: (value: number) => boolean,
  rule: Sentence,
): Field<number | Initial> {
  return { initial, read: (text) => (allows(typed(text)) ? typed(text) : undefined), write: exact, rule };
}
