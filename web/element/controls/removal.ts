/** Two experiments on what a point's category means: take points away, refit, and see whether anything moves. */
import { html, nothing } from "lit/html.js";
import { range } from "../../core/lists.js";
import { gatherRows } from "../../core/matrix.js";
import type { Edits } from "../../figure/data/edits.js";
import type { Markup, Part } from "../parts/part.js";
import { rowName } from "../parts/row-name.js";
import { NAMES } from "../../figure/settings/fields.js";
import { writePin } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { rowValues, hasFeatureSpace, sortedIndexOf, unitOf, type Fit } from "../../figure/state/fit.js";
import { decisionAt, winners } from "../../figure/state/predictions.js";
import { count, rounded } from "../../figure/text/numbers.js";
import { WORDS } from "../../figure/text/words/index.js";

/** Two solutions of one problem differ by less than this many times the solver's tolerance. */
const TOLERANCE_FACTOR = 20;

/** Some rows that are out, with what it takes to put them back. */
class Removal {
  readonly #editsBefore: Edits;
  readonly #editsAfter: Edits;
  readonly #pinBefore: string | undefined;
  readonly #pin: string;

  /** Takes rows out of a fit's dataset, and pins that fit. */
  constructor(
    private readonly figure: Figure,
    readonly before: Fit,
    readonly rows: readonly number[],
  ) {
    // A γ that follows the data would change with it, and so would the question.
    if (typeof before.options.gamma === "string") figure.set({ gamma: before.model?.options.gamma });
    // So would balanced weights.
    const { C = 1, classWeight } = before.options;
    if (classWeight === "balanced" && C < Infinity) {
      const weights = before.dataset.classes.map((label, at) => `${label}:${before.ceilings[at] / C}`);
      figure.set({ classWeight: NAMES.write(weights) ?? classWeight });
    }
    ({ edits: this.#editsBefore, pin: this.#pinBefore } = figure.settings);
    this.#pin = writePin(figure.settings);
    figure.set({ pin: this.#pin });
    figure.data.checkpoint();
    figure.data.edit(rows.map((row) => [before.dataset.ids[row], "removed"]));
    this.#editsAfter = figure.settings.edits;
  }

  /** Whether the points are as it left them. */
  get isCurrent(): boolean {
    return this.figure.settings.edits === this.#editsAfter;
  }

  /** The fit without the rows, while nothing else has changed. */
  get after(): Fit | undefined {
    const { settings, phase, fit } = this.figure;
    return phase === "converged" && writePin({ ...settings, edits: this.#editsBefore }) === this.#pin ? fit : undefined;
  }

  undo(): void {
    this.figure.data.checkpoint();
    this.figure.set({ edits: this.#editsBefore, pin: this.#pinBefore });
  }

  /** What became of w. */
  describeChange(after: Fit): string[] {
    const words = WORDS[this.figure.language].removal;
    const { pair } = this.figure;
    const [was, is] = [this.before.solutions[pair], after.solutions[pair]];
    // With a kernel w cannot be written down, so the two are compared by w·z = f − b at each row that is left.
    const hasMoved = is.rows.some((row, at) => {
      const oldRow = sortedIndexOf(this.before.dataset.ids, after.dataset.ids[row]);
      const earlier = decisionAt(this.before, pair, oldRow, rowValues(was, oldRow)?.margin ?? NaN);
      const shift = decisionAt(after, pair, row, is.margin[at]) - is.bias - (earlier - was.bias);
      const size = Math.max(1, Math.abs(is.margin[at]) / unitOf(after.dataset));
      return !(Math.abs(shift) < TOLERANCE_FACTOR * after.options.tol * size);
    });
    const rescaled = hasMoved && after.options.scale !== "none" ? words.rescaled : "";
    if (!hasFeatureSpace(after.options)) return [hasMoved ? words.movedWithoutW : words.stayedWithoutW, rescaled];
    return [
      hasMoved ? words.moved(rounded(was.normW), rounded(is.normW)) : words.stayed(rounded(is.normW)),
      rescaled,
      !hasMoved && is.counts.free === 0 ? words.interval : "",
    ];
  }
}

/** "Remove the non-SVs". A one-class SVM lacks both experiments, because its problem changes with the number of rows. */
export function pruneControl(figure: Figure): Part {
  let removal: Removal | undefined;
  return {
    view() {
      const words = WORDS[figure.language].removal;
      if (figure.task === "one-class") return nothing;
      if (removal?.isCurrent) {
        const { after, rows } = removal;
        return resultView(
          removal,
          words.restore,
          after && [words.pruned(count(rows.length)), ...removal.describeChange(after)],
        );
      }
      const fit = finalFit(figure);
      const prune = (): void => {
        if (fit && figure.phase === "converged") removal = new Removal(figure, fit, nonSupportRows(fit));
      };
      return button(words.prune, prune, !fit || fit.model?.support.length === fit.dataset.X.rows, []);
    },
  };
}

/** "Leave this point out", for the chosen point. */
export function leaveOutControl(figure: Figure): Part {
  let removal: Removal | undefined;
  return {
    view() {
      const words = WORDS[figure.language].removal;
      if (figure.task === "one-class") return nothing;
      if (removal?.isCurrent) {
        const { after } = removal;
        return resultView(removal, words.putBack, after && leftOut(figure, removal, after));
      }
      const fit = finalFit(figure);
      const row = sortedIndexOf(figure.dataset?.ids ?? [], figure.settings.point ?? -1);
      const leaveOut = (): void => {
        if (fit && figure.phase === "converged") removal = new Removal(figure, fit, [row]);
      };
      return button(words.leaveOut, leaveOut, row < 0 || !fit, row < 0 ? [words.choose] : []);
    },
  };
}

function leftOut(figure: Figure, removal: Removal, after: Fit): string[] {
  const { removal: words, categories } = WORDS[figure.language];
  const { before, rows } = removal;
  const { X, ids, classOf } = before.dataset;
  if (after.pairs.length !== before.pairs.length) return [words.wrong];
  const category = rowValues(before.solutions[figure.pair], rows[0])?.category ?? "non-sv";
  const [predicted] = winners(after, after.decide(gatherRows(X, rows)));
  return [
    words.leftOut(rowName(before.dataset, ids[rows[0]], figure.language), categories[category]),
    ...removal.describeChange(after),
    after.dataset.targets ? "" : predicted === classOf[rows[0]] ? words.right : words.wrong,
  ];
}

/** The SVM on show, if it has converged. It stays while the next is trained, so that a drag makes no button flicker. */
function finalFit({ fit }: Figure): Fit | undefined {
  return fit?.isFinal && fit.model ? fit : undefined;
}

function nonSupportRows({ model, dataset }: Fit): number[] {
  const support = new Set(model?.support);
  return range(dataset.X.rows).filter((row) => !support.has(row));
}

function resultView(removal: Removal, label: string, sentences: readonly string[] = []): Markup {
  return button(label, () => removal.undo(), false, sentences);
}

/** One template for both states, so that the button keeps the focus. */
function button(label: string, onClick: () => void, isDisabled: boolean, sentences: readonly string[]): Markup {
  return html`<button ?disabled=${isDisabled} @click=${onClick}>${label}</button>
    <p class="outcome hint" role="status">${sentences.length > 0 ? sentences.join(" ") : nothing}</p>`;
}
