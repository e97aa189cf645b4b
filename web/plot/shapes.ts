/** A picture is a list of shapes: plain data in CSS pixels, which a painter turns into a bitmap or into vector art. */

/** The colours of the classes, when there are more than two. */
export const CLASS_INKS = [
  "class-1",
  "class-2",
  "class-3",
  "class-4",
  "class-5",
  "class-6",
  "class-7",
  "class-8",
  "class-9",
  "class-10",
] as const;

/** The colours of a picture, by what they mean. */
export const INKS = [
  "paper",
  "text",
  "rule",
  "positive",
  "negative",
  "positive-region",
  "negative-region",
  "positive-margin",
  "negative-margin",
  "boundary",
  "free",
  "bounded",
  "mistake",
  "pinned",
  "highlight",
  ...CLASS_INKS,
] as const;

/** The name of a colour in a theme. */
export type Ink = (typeof INKS)[number];

/** A CSS colour for each ink, and the family of the text. */
export interface Theme {
  readonly colours: Readonly<Record<Ink, string>>;
  readonly fontFamily: string;
}

/** A rectangle of the picture. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A line along SVG path data. */
export interface Stroke {
  readonly kind: "stroke";
  readonly path: string;
  readonly ink: Ink;
  readonly width: number;
  readonly dash?: readonly number[];
  readonly opacity?: number;
  /** Whether the inside has the same ink. */
  readonly filled?: boolean;
}

/** The inside of SVG path data, by the even-odd rule. */
export interface Fill {
  readonly kind: "fill";
  readonly path: string;
  readonly ink: Ink;
  readonly opacity?: number;
}

/** A small symbol round the origin. */
export interface Glyph {
  readonly strokes: readonly Stroke[];
  /** No ink lies farther than this from the origin. */
  readonly reach: number;
}

/** One glyph in many positions: x₀, y₀, x₁, y₁ … */
export interface Stamps {
  readonly kind: "stamps";
  readonly glyph: Glyph;
  readonly positions: readonly number[];
}

/** A line of text, centred vertically on its position. */
export interface Text {
  readonly kind: "text";
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly size: number;
  readonly align: "left" | "center" | "right";
  /** Whether it reads from the bottom upward. */
  readonly upward?: boolean;
  readonly ink: Ink;
  readonly bold?: boolean;
  /** Whether an outline in the background colour sets it off from what lies behind. */
  readonly halo?: boolean;
}

/** Shapes of which only the part inside path data, by the even-odd rule, shows. */
export interface Clip {
  readonly kind: "clip";
  readonly path: string;
  readonly shapes: readonly Shape[];
}

/** Shapes whose origin is moved to (x, y). */
export interface Group {
  readonly kind: "group";
  readonly x: number;
  readonly y: number;
  readonly shapes: readonly Shape[];
}

/** Anything that a painter can draw. Later shapes cover earlier ones. */
export type Shape = Stroke | Fill | Stamps | Text | Clip | Group;

/** The width of the rim round a text that has a halo. */
export const HALO = 3.5;

/** Shapes, with the size of the area that they fill. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly shapes: readonly Shape[];
}
