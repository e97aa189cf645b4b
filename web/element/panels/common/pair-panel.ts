import { html, nothing } from "lit/html.js";
import type { Panel } from "../../parts/part.js";
import type { Figure } from "../../state/figure.js";
import { placeIn } from "../../state/fit.js";
import type { Translations } from "../../text/language.js";
import { chartPicture, ChartView, remember, type Exhibit } from "./chart-view.js";
import { classNamesOf, shownPair, type ShownPair } from "./pair.js";
import { WORDS } from "./words.js";

/** A chart of a pair's rows, with the sentence that says what to see in it. */
export interface Story extends Exhibit {
  readonly caption: string;
}

/** A panel with one chart of the pair on show, linked to the plot. `tell` gives nothing if it needs α and there is none. */
export function pairPanel(
  title: Translations<string>,
  tell: (pair: ShownPair, figure: Figure) => Story | undefined,
): Panel {
  return {
    title,
    create(figure) {
      const storyOf = remember((pair: ShownPair | undefined, _language: string) => pair && tell(pair, figure));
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
          const notes = [
            pair.classCount > 2 && words.pair(...classNamesOf(figure, pair)),
            pair.solution && pair.solution.report.status !== "optimal" && words.unconverged,
          ].filter(Boolean);
          return html`<p class="hint chart-caption">${story.caption}</p>
            ${chart.view(story, focus)} ${notes.length ? html`<p class="hint">${notes.join(" ")}</p>` : nothing}`;
        },
        picture(width) {
          const [story, focus] = update();
          return story && chartPicture(story, width, focus);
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
  return figure.phase === "training" ? words.waiting : words.pocket;
}
