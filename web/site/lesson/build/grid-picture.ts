/** A grid as a still picture. */
import { bars, line, plainText } from "../../../plot/draw.js";
import { boxPath } from "../../../plot/paths.js";
import type { Picture, Shape } from "../../../plot/shapes.js";
import type { Figure } from "../../../figure/state/figure.js";
import { rounded } from "../../../figure/text/numbers.js";
import { measureNames, signsText, valueText } from "../../../element/panels/grid/labels.js";
import { gridSpec, type GridSpec } from "../../../figure/analysis/grid/spec.js";
import { scoresOf, signedMeasures, SIGNS } from "../../../figure/analysis/grid/scores.js";
import { computeGrid, type GridResult } from "../../../figure/analysis/grid/compute.js";
import { ASPECT, drawThumbnails, thumbnailOf, widestCell } from "../../../element/panels/grid/thumbnails.js";

/** Pixels between two cells, and the height of a line of text. */
const [GAP, LINE] = [6, 24];

/** A figure's grid by its measure, under the name of that and over the key to the winners' signs. */
export async function gridPicture(
  { settings, dataset, language }: Figure,
  width: number,
): Promise<Picture | undefined> {
  const reports: GridResult[] = [];
  const { signal } = new AbortController();
  const control = { signal, timeLeft: () => undefined, report: (part: GridResult) => reports.push(part) };
  if (dataset) await computeGrid(control, gridSpec(settings, dataset));
  const grid = reports.at(-1);
  if (!grid) return undefined;

  const { cs, gammas, hasThumbnails } = grid.spec;
  const measure = settings.gridMeasure;
  const words = measureNames(grid, language);
  const cellWidth = Math.floor(Math.min((width - gutterOf(grid.spec)) / cs.length - GAP, widestCell(grid.spec)));
  await drawThumbnails({ signal, report: () => undefined }, grid.cells, cellWidth);
  const across = cellWidth + GAP;
  const start = (width + gutterOf(grid.spec) - across * cs.length) / 2;
  const down = (hasThumbnails ? ASPECT * cellWidth + LINE : 1.5 * LINE) + GAP;
  const floor = LINE + down * (gammas.length || 1);

  const cells = scoresOf(grid, measure).flatMap((score, index): Shape[] => {
    const left = start + across * (index % cs.length);
    const top = floor - down * (Math.floor(index / cs.length) + 1);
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
  const key = signedMeasures(grid, measure).map((by) => `${SIGNS[by]} ${words.least[by]}`);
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
function gutterOf({ gammas }: GridSpec): number {
  return gammas.length > 0 ? 66 : 0;
}
