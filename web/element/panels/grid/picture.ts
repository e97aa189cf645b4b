/** A grid as a still picture. */
import { bars, line, plainText } from "../../../plot/draw.js";
import { boxPath } from "../../../plot/paths.js";
import type { Picture, Shape } from "../../../plot/shapes.js";
import type { Language } from "../../text/language.js";
import { rounded } from "../../text/numbers.js";
import { signsText, valueText } from "./labels.js";
import type { GridPlan } from "./plan.js";
import { measuresOf, scoresOf, SIGNS, type Measure } from "./scores.js";
import type { Survey } from "./survey.js";
import { ASPECT, thumbnailOf, widestCell } from "./thumbnails.js";
import { WORDS } from "./words.js";

/** Pixels between two cells, and the height of a line of text. */
const [GAP, LINE] = [6, 24];

/** How wide each cell is in a picture of some width. */
export function cellWidth(plan: GridPlan, width: number): number {
  return Math.floor(Math.min((width - gutterOf(plan)) / plan.cs.length - GAP, widestCell(plan)));
}

/** The cells by one measure, under its name and over the key to the winners' signs. */
export function gridPicture(survey: Survey, measure: Measure, language: Language, width: number): Picture {
  const { cs, gammas, hasThumbnails } = survey.plan;
  const words = WORDS[language];
  const across = cellWidth(survey.plan, width) + GAP;
  const start = (width + gutterOf(survey.plan) - across * cs.length) / 2;
  const down = (hasThumbnails ? ASPECT * (across - GAP) + LINE : 1.5 * LINE) + GAP;
  const floor = LINE + down * (gammas.length || 1);

  const cells = scoresOf(survey, measure).flatMap((score, place): Shape[] => {
    const left = start + across * (place % cs.length);
    const top = floor - down * (Math.floor(place / cs.length) + 1);
    const box = { left, top, right: left + across - GAP, bottom: top + down - GAP };
    const strip = { ...box, top: hasThumbnails ? box.bottom - LINE : top };
    const [text, isWinner] = [`${valueText(score)} ${signsText(score)}`.trim(), score.won.includes(measure)];
    const [x, y] = [(left + box.right) / 2, (strip.top + strip.bottom) / 2];
    return [
      { kind: "group", x: left, y: top, shapes: thumbnailOf(score.cell)?.shapes ?? [] },
      bars([strip], "class-6", score.heat),
      line(boxPath(box), isWinner ? "boundary" : "rule", isWinner ? 2 : 1),
      { ...plainText(text, x, y, "center", "boundary"), bold: isWinner },
    ];
  });
  const key = measuresOf(survey).map((by) => `${SIGNS[by]} ${words.least[by]}`);
  return {
    width,
    height: Math.ceil(floor + 2 * LINE),
    shapes: [
      { ...plainText(words.measures[measure], start, LINE / 2 - 2, "left", "boundary"), bold: true },
      ...cells,
      ...gammas.map((gamma, row) =>
        plainText(`γ = ${rounded(gamma)}`, start - GAP, floor - down * (row + 0.5), "right"),
      ),
      ...cs.map((c, at) =>
        plainText(`C = ${rounded(c)}`, start + across * (at + 0.5) - GAP / 2, floor + GAP, "center"),
      ),
      plainText(key.join("\u2003"), width / 2, floor + 1.4 * LINE, "center"),
    ],
  };
}

/** The room for the values of γ. */
function gutterOf({ gammas }: GridPlan): number {
  return gammas.length > 0 ? 66 : 0;
}
