/** A picture is a list of shapes: plain data in CSS pixels, which a painter turns into a bitmap or into vector art. */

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
] as const;

/** The name of a colour. */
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
}

/** The inside of SVG path data, by the even-odd rule. */
export interface Fill {
  readonly kind: "fill";
  readonly path: string;
  readonly ink: Ink;
}

/** A small symbol round the origin. */
export interface Glyph {
  readonly strokes: readonly Stroke[];
  /** No ink lies farther than this from the origin. */
  readonly reach: number;
}

/** One glyph in many places: x₀, y₀, x₁, y₁ … */
export interface Stamps {
  readonly kind: "stamps";
  readonly glyph: Glyph;
  readonly places: readonly number[];
}

/** A line of text, centred vertically on its place. */
export interface Text {
  readonly kind: "text";
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly size: number;
  readonly align: "center" | "right";
  /** Whether it reads from the bottom upward. */
  readonly upward?: boolean;
}

/** Shapes of which only the part inside a box shows. */
export interface Clip {
  readonly kind: "clip";
  readonly box: Box;
  readonly shapes: readonly Shape[];
}

/** Anything that a painter can draw. Later shapes cover earlier ones. */
export type Shape = Stroke | Fill | Stamps | Text | Clip;

/** The outline of a box, as path data. */
export function boxPath({ left, top, right, bottom }: Box): string {
  return `M${left},${top}H${right}V${bottom}H${left}Z`;
}
