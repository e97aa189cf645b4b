import { html, nothing } from "lit/html.js";
import { plainText } from "../../../plot/draw.js";
import type { Panel } from "../../parts/part.js";
import type { Figure } from "../../state/figure.js";
import { placeIn } from "../../state/fit.js";
import { remember } from "../../state/remember.js";
import type { Translations } from "../../text/language.js";
import { WORDS as COMMON } from "../../words/index.js";
import { chartPicture, ChartView, type Exhibit } from "./chart-view.js";
import { classNamesOf, shownPair, type ShownPair } from "./pair.js";
import { WORDS } from "./words.js";

/** A chart of a pair's rows, with the sentence that says what to see in it. */
export interface Story extends Exhibit {
  readonly caption: string;
}

/** A chart of more rows than this takes a good part of a frame. */
const HEAVY_ROWS = 10_000;

/** A panel with one chart of the pair on show, linked to the plot. `tell` gives nothing if it needs α and there is none. */
export function pairPanel(
  title: Translations<string>,
  tell: (pair: ShownPair, figure: Figure) => Story | undefined,
): Panel {
  return {
    title,
    create(figure) {
      const storyOf = remember((pair: ShownPair | undefined, _language: string) => {
        const story = pair && tell(pair, figure);
        return story && { ...story, isHeavy: pair.ids.length > HEAVY_ROWS };
      });
      let pair: ShownPair | undefined;
      const chart = new ChartView(figure, {
        onPoint: (item) => figure.data.pointAt(item === undefined ? item : pair?.ids[item]),
      });
      const update = (): [story: Story | undefined, focus: number | undefined] => {
        pair = shownPair(figure);
        const item = placeIn(pair?.ids ?? [], figure.focus ?? -1);
        return [storyOf(pair, figure.language), item < 0 ? undefined : item];
      };
      return {
        view() {
          const [story, focus] = update();
          const words = WORDS[figure.language];
          if (!pair || !story) return html`<p class="hint">${absence(figure)}</p>`;
          const classes = pair.classCount > 2 ? words.pair(...classNamesOf(figure, pair.fit)) : "";
          return html`${isUnconverged(pair) ? html`<p class="chart-badge warning">${words.unconverged}</p>` : nothing}
            <p class="hint chart-caption">${classes}${story.caption}</p>
            ${chart.view(story, focus)}`;
        },
        picture(width) {
          const [story, focus] = update();
          const picture = story && chartPicture(story, width, focus);
          if (!picture || !pair || !isUnconverged(pair)) return picture;
          const warning = plainText(
            WORDS[figure.language].unconverged,
            width - 2,
            picture.height + 8,
            "right",
            "bounded",
          );
          return { width, height: picture.height + 18, shapes: [...picture.shapes, warning] };
        },
        dispose: () => chart.dispose(),
      };
    },
  };
}

/** Why there is no solution to show. */
export function absence(figure: Figure): string {
  const words = WORDS[figure.language];
  if (figure.phase === "failed") return words.noFit;
  return figure.phase === "training" ? COMMON[figure.language].readouts.training : words.pocket;
}

function isUnconverged({ solution }: ShownPair): boolean {
  return solution !== undefined && solution.report.status !== "optimal";
}
