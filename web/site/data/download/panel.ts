/** The panel `downloads`. */
import { html, nothing } from "lit/html.js";
import type { Markup, Panel, Part } from "../../../element/parts/part.js";
import type { Figure } from "../../../element/state/figure.js";
import type { Fit } from "../../../element/state/fit.js";
import { count } from "../../../element/text/numbers.js";
import { explain, type Sentence } from "../../../element/text/trouble.js";
import { saveFile } from "../../save-file.js";
import { fileButton, notesView } from "../inputs.js";
import { readToPredict } from "../read/index.js";
import { WORDS } from "../words/index.js";
import { tablesIn } from "../workbook/index.js";
import { scriptFor } from "./script.js";
import { predictionsFile, rowsFile, schemaFor } from "./tables.js";

/** The panel `downloads`. */
export const downloadsPanel: Panel = {
  title: { en: "Download", "zh-Hant": "下載", "zh-Hans": "下载" },
  create: (figure) => new Downloads(figure),
};

interface Outcome {
  readonly tell: Sentence;
  readonly isFailure?: boolean;
  readonly notes?: readonly string[];
}

class Downloads implements Part {
  /** A download that has been asked for is made even if the panel is closed. */
  readonly #signal = new AbortController().signal;
  #isBusy = false;
  #outcome: Outcome | undefined;

  constructor(private readonly figure: Figure) {}

  view(): Markup {
    const { fit, phase, language } = this.figure;
    if (!fit) return nothing;
    const words = WORDS[language].downloads;
    const isOff = this.#isBusy || phase === "training";
    const button = (label: string, make: () => Promise<void> | void, needsModel = false): Markup =>
      html`<button ?disabled=${isOff || (needsModel && !fit.model)} @click=${() => void this.#run(make)}>
        ${label}
      </button>`;
    const outcome = this.#outcome;
    return html`<div class="downloads" aria-busy=${this.#isBusy}>
      ${fit.isFinal ? nothing : html`<p class="notice warning">${words.unconverged}</p>`}
      ${button(words.table, async () => saveFile("rows.csv", await rowsFile(fit, this.figure.pair, this.#signal)))}
      <p class="hint">${words.aboutTable}</p>
      ${fileButton(words.predictions, ([file]) => void this.#run(() => this.#predict(fit, file)), { isOff })}
      <p class="hint">${words.aboutPredictions}</p>
      ${button(words.model, () => saveFile("model.json", new Blob([JSON.stringify(fit.model)])), true)}
      <p class="hint">${words.aboutModel} ${this.#conventions(fit)}</p>
      ${button(words.script, async () => saveFile("fit.mjs", new Blob([await scriptFor(fit, this.figure.settings)])), true)}
      <p class="hint">${words.aboutScript}</p>
      <div role="status">
        ${outcome && html`<p class="notice ${outcome.isFailure ? "failure" : ""}">${outcome.tell(language)}</p>`}
        ${notesView(outcome?.notes ?? [], language)}
      </div>
    </div>`;
  }

  /** Where the model's labels or columns are not those of the file. */
  #conventions({ dataset }: Fit): string {
    const { figure } = this;
    const { signs, takes } = WORDS[figure.language].downloads;
    return [
      figure.settings.positive === undefined ? "" : signs(figure.className(1), figure.className(0)),
      dataset.table.columns ? takes(dataset.featureNames.join(", ")) : "",
    ].join(" ");
  }

  async #predict(fit: Fit, given: File): Promise<void> {
    const { settings } = this.figure;
    const [file] = await tablesIn(given);
    const unseen = await readToPredict(file, schemaFor(fit.dataset.table), settings);
    const name = `${given.name.replace(/\.(csv|tsv|txt|json|xlsx)$/i, "")}-predictions.csv`;
    saveFile(name, await predictionsFile(fit, unseen, this.#signal));
    const tell: Sentence = (language) => WORDS[language].downloads.predicted(count(unseen.X.rows), file.name);
    this.#outcome = { tell, notes: unseen.warnings };
  }

  async #run(make: () => Promise<void> | void): Promise<void> {
    [this.#isBusy, this.#outcome] = [true, undefined];
    this.figure.changed();
    try {
      await make();
    } catch (failure) {
      this.#outcome = { tell: (language) => explain(failure, language), isFailure: true };
    }
    this.#isBusy = false;
    this.figure.changed();
  }
}
