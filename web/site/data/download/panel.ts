/** The panel `downloads`. */
import { html, nothing } from "lit/html.js";
import type { AnyModel } from "../../../api/index.js";
import type { Markup, Panel, Part } from "../../../element/parts/part.js";
import { RANKS, rankSuspects } from "../../../figure/analysis/suspects.js";
import type { Figure } from "../../../figure/state/figure.js";
import type { Fit } from "../../../figure/state/fit.js";
import { count } from "../../../figure/text/numbers.js";
import { errorMessage } from "../../../figure/text/errors.js";
import { saveFile } from "../../save-file.js";
import { fileButton } from "../inputs.js";
import { WORDS } from "../words/index.js";
import { Download, type SaveResult, type Save } from "./download.js";
import { savedModel } from "./model.js";
import { predictFile } from "./predict.js";
import { readsFiles, scriptFor } from "./script.js";
import { rowsFile } from "./tables.js";

/** The panel `downloads`. */
export const downloadsPanel: Panel = {
  title: { en: "Download", "zh-Hant": "下載", "zh-Hans": "下载" },
  create: (figure) => new DownloadsPanel(figure),
};

class DownloadsPanel implements Part {
  readonly #downloads: Readonly<Record<"table" | "predictions" | "model" | "script", Download>>;

  constructor(private readonly figure: Figure) {
    const [table, predictions, model, script] = Array.from({ length: 4 }, () => new Download(figure));
    this.#downloads = { table, predictions, model, script };
  }

  view(): Markup {
    const { figure } = this;
    const { fit, language } = figure;
    if (!fit) return nothing;
    const words = WORDS[language].downloads;
    const { predictions } = this.#downloads;
    const predict = ([file]: File[]): void => void predictions.run((signal) => predictFile(figure, file, signal));
    return html`<div class="downloads">
      ${fit.isFinal ? nothing : html`<p class="notice warning">${words.unconverged}</p>`}
      ${this.#button("table", (signal) => this.#saveTable(fit, signal), this.#aboutTable(fit))}
      ${fileButton(words.predictions, predict, { isOff: predictions.isOff })}
      <p class="hint">${words.aboutPredictions}</p>
      ${predictions.view()} ${fit.model ? this.#modelButtons(fit, fit.model) : nothing}
    </div>`;
  }

  #button(name: "table" | "model" | "script", save: Save, about: string): Markup {
    const download = this.#downloads[name];
    return html`<button ?disabled=${download.isOff} @click=${() => void download.run(save)}>
        ${WORDS[this.figure.language].downloads[name]}
      </button>
      <p class="hint">${about}</p>
      ${download.view()}`;
  }

  #aboutTable({ model, isFinal, dataset }: Fit): string {
    const words = WORDS[this.figure.language].downloads;
    return model && isFinal ? words.aboutFullTable[dataset.task] : words.aboutTable;
  }

  /** Ranks that cannot be had do not hold back the rest of the table. */
  async #saveTable(fit: Fit, signal: AbortSignal): Promise<SaveResult | undefined> {
    const { pair } = this.figure;
    let result: SaveResult | undefined;
    try {
      if (fit.model && fit.model.task !== "one-class" && fit.isFinal && !RANKS.has(fit))
        await rankSuspects(fit, signal);
    } catch (failure) {
      signal.throwIfAborted();
      result = { sentence: (language) => WORDS[language].downloads.unranked(errorMessage(failure, language)) };
    }
    saveFile("rows.csv", await rowsFile(fit, pair, RANKS.get(fit), signal));
    return result;
  }

  #modelButtons(fit: Fit, model: AnyModel): Markup {
    const { dataset } = fit;
    const words = WORDS[this.figure.language].downloads;
    const rows = count(dataset.X.rows);
    const aboutModel = [
      words.aboutModel,
      model.storedRows > 0 ? words.holdsVectors(count(model.storedRows), rows) : words.holdsNoRow,
      model.storedRows > 0 && model.task !== "one-class" ? words.holdsLabels : "",
      dataset.table.columns ? words.takes(dataset.featureNames.join(", ")) : "",
    ];
    const aboutScript = [words.aboutScript, readsFiles(dataset) ? words.readsFiles : words.holdsRows];
    const saveText =
      (name: string, text: () => string): Save =>
      () => {
        saveFile(name, new Blob([text()]));
        return Promise.resolve(undefined);
      };
    return html`${this.#button(
      "model",
      saveText("model.json", () => savedModel(model, dataset)),
      aboutModel.join(" "),
    )}
    ${this.#button(
      "script",
      saveText("fit.mjs", () => scriptFor(fit, this.figure.settings)),
      aboutScript.join(" "),
    )}`;
  }
}
