/** The panel `data`: where the rows came from, what was understood of them, and the ways to change that. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { CONTROLS } from "../../element/controls/index.js";
import { chooseTask } from "../../element/controls/data.js";
import type { Dataset } from "../../figure/data/dataset.js";
import { builtInChoice, datasetTitle } from "../../figure/data/sets/index.js";
import type { Reading } from "../../figure/data/table.js";
import { marginsPanel } from "../../element/panels/margins/index.js";
import type { Markup, Panel, Part } from "../../element/parts/part.js";
import { only, SOURCE_FIELDS } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { count } from "../../figure/text/numbers.js";
import type { Sentence } from "../../figure/text/errors.js";
import { labelChoice, missingChoice, formatChoices, type ChoiceContext } from "./choices.js";
import { classChoices, classSizes } from "./classes.js";
import { Download } from "./download/download.js";
import { FailureNotice } from "./failure.js";
import { featureChoice } from "./features.js";
import { leftOutView, nameOf, openRoles, refusedRoles, sheetChoices } from "./files.js";
import { fileButton, noteOf, notesView } from "./inputs.js";
import { taskButtons } from "./offers.js";
import { changeData, isUnpacking, openFile, openTable, openText } from "./open.js";
import { ReadError } from "./read/index.js";
import type { Columns } from "./read/tasks.js";
import { splitChoice } from "./split.js";
import { WORDS } from "./words/index.js";

/** The panel `data`. */
export const dataPanel: Panel = {
  title: { en: "Data", "zh-Hant": "資料", "zh-Hans": "数据" },
  create: (figure) => new DataPanel(figure),
};

/** The options of `readData` that `formatChoices` sets. */
const FORMAT_OPTIONS: readonly unknown[] = ["header", "separator", "decimal", "encoding"];
const DELIMITED = ["csv", "tsv", "whitespace"];

class DataPanel implements Part {
  readonly #controls: Readonly<Record<"size" | "noise" | "seed" | "scale", Part>>;
  readonly #histogram: Part;
  readonly #failure: FailureNotice;
  readonly #prediction: Download;
  /** The file of which the reader has unticked every feature. */
  #cleared: object | undefined;

  constructor(private readonly figure: Figure) {
    const { size, noise, seed, scale } = CONTROLS;
    this.#controls = { size: size(figure), noise: noise(figure), seed: seed(figure), scale: scale(figure) };
    this.#histogram = marginsPanel.create(figure);
    this.#failure = new FailureNotice(figure);
    this.#prediction = new Download(figure);
  }

  view(): Markup {
    const { figure } = this;
    const { dataset, data } = figure;
    const { failure } = data;
    const isFixable = failure instanceof ReadError && failure.columns && failure.settings.data !== data.settings.data;
    const choices = isFixable ? this.#refused(failure) : dataset && this.#current(dataset);
    return html`<div class="data" aria-busy=${isUnpacking(figure)}>
      ${choices} ${this.#failure.section("ways in", this.#openControls(), !isFixable)}
    </div>`;
  }

  dispose(): void {
    for (const part of [...Object.values(this.#controls), this.#histogram]) part.dispose?.();
  }

  #refused(error: ReadError): Markup {
    const { figure } = this;
    const { settings, columns = { names: [] }, option } = error;
    const apply: ChoiceContext["apply"] = (patch) => openTable(figure, only(SOURCE_FIELDS, { ...settings, ...patch }));
    const context = { figure, settings, columns, reading: undefined, apply };
    const choices = html`
      ${this.#failure.view()}
      <p class="notice warning">${WORDS[figure.language].mend(nameOf(settings.data, figure))}</p>
      ${refusedRoles(context)}
      <div class="pairs">${sheetChoices(context)} ${labelChoice(context)} ${missingChoice(context)}</div>
      ${leftOutView(context)} ${formatChoices(context, columns.names.length < 2 || FORMAT_OPTIONS.includes(option))}
      ${this.#features(context, error)}
    `;
    return this.#failure.section("refused", choices, false);
  }

  #current(dataset: Dataset): Markup {
    const { figure } = this;
    const { settings, language, data } = figure;
    const { table } = dataset;
    const { reading, sources } = table;
    const words = WORDS[language];
    const { size, noise, seed, scale } = this.#controls;
    const apply: ChoiceContext["apply"] = (patch) => changeData(figure, { pin: undefined, ...patch });
    const context = { figure, settings, columns: columnsOf(reading), reading, apply };
    const isOwn = sources?.data !== undefined;
    const set = builtInChoice(settings).dataset;
    const credit = isOwn ? undefined : words.credits[set];
    // The lists may be long, and the view is asked for at each move of the pointer.
    const cached = (view: () => unknown): unknown => guard([data.settings, dataset, language, this.#cleared], view);
    const choices = html`
      ${reading?.labelGuessed ? cached(() => this.#labelQuestion(context, reading)) : nothing}
      ${table.isSynthetic ? html`<div class="controls">${size.view()} ${noise.view()} ${seed.view()}</div>` : nothing}
      <div class="pairs">
        ${cached(() => [
          sheetChoices(context),
          isOwn && !reading?.labelGuessed ? labelChoice(context) : nothing,
          table.isSynthetic || table.task !== "classification" ? nothing : classChoices(figure, table),
        ])}
        ${scale.view()} ${isOwn && reading?.schema.kind === "table" ? missingChoice(context) : nothing}
      </div>
      ${splitChoice(context, dataset)} ${leftOutView(context)}
    `;
    const failure = this.#failure;
    return html`
      <p class="summary">
        <b>${isOwn ? nameOf(sources.data, figure) : datasetTitle(set, language)}</b>
        ${cached(() => this.#sizes(dataset))}
      </p>
      ${credit ? html`<p class="hint">${credit}</p>` : nothing} ${failure.section("choices", choices)}
      ${isOwn ? failure.section("roles", openRoles(context, dataset, this.#prediction)) : nothing}
      ${dataset.X.cols > 2 && dataset.task === "classification" ? this.#histogramView() : nothing}
      ${reading ? failure.section("features", html`${cached(() => this.#features(context, table))}`) : nothing}
      ${isOwn && reading ? failure.section("notes", html`${cached(() => this.#notes(context, reading, table.testReading))}`) : nothing}
    `;
  }

  /** No plot of two features shows how well a wide table is separated, and this does. */
  #histogramView(): Markup {
    return html`<div class="histogram">
      <p class="title">${marginsPanel.title[this.figure.language]}</p>
      ${this.#histogram.view()}
    </div>`;
  }

  #sizes({ X, table, task, test, heldOut }: Dataset): string {
    const { rows, someRows, sizes } = WORDS[this.figure.language];
    const all = table.y.length;
    const used = X.rows + (heldOut && test ? test.X.rows : 0);
    const classes = task === "classification" ? classSizes(table).size : 0;
    return sizes(used < all ? someRows(count(used), count(all)) : rows(count(used)), X.cols, classes);
  }

  #labelQuestion(context: ChoiceContext, { labelName }: Reading): Markup {
    const { figure } = this;
    const words = WORDS[figure.language];
    const confirm = (): void => figure.set({ label: labelName });
    const otherTasks = (["regression", "one-class"] as const).filter((task) => task !== figure.task);
    return html`<div class="notice warning question" role="alert">
      <p>${words.guessed(labelName)}</p>
      ${labelChoice(context)} <button @click=${confirm}>${words.confirm}</button>
      <div class="row">${taskButtons(figure, otherTasks, (task) => chooseTask(figure, task))}</div>
    </div>`;
  }

  #features(context: ChoiceContext, file: object): Markup {
    return featureChoice(context, this.#cleared === file, (isCleared) => {
      this.#cleared = isCleared ? file : undefined;
      this.figure.changed();
    });
  }

  #notes(context: ChoiceContext, reading: Reading, test: Reading | undefined): Markup {
    const testNotices = test?.notices ?? [];
    const notes = [
      // The page asks about a guessed label itself.
      ...reading.notices.filter(({ code }) => code !== "labelGuessed").map(noteOf),
      ...testNotices.map(noteOf).map(
        (sentence): Sentence =>
          (language) =>
            WORDS[language].inTest(sentence(language)),
      ),
    ];
    const isAsked = [...reading.notices, ...testNotices].some(({ parameters }) =>
      FORMAT_OPTIONS.includes(parameters.option),
    );
    const { header, separator, decimal, encoding } = context.settings;
    const isChosen = Boolean(header ?? separator ?? decimal ?? encoding);
    return html`${notesView(notes, this.figure.language)}
    ${DELIMITED.includes(reading.format) || isAsked || isChosen ? formatChoices(context, isAsked || isChosen) : nothing}`;
  }

  #openControls(): Markup {
    const { figure } = this;
    const words = WORDS[figure.language];
    const use = ({ target }: { target: Element }): void =>
      openText(figure, (target.previousElementSibling as HTMLTextAreaElement).value);
    return html`<div class="open-controls">
      ${fileButton(words.pick, (files) => openFile(figure, ...files), { takesMany: true })}
      <p class="hint">${words.formats}</p>
      <details>
        <summary>${words.type}</summary>
        <textarea aria-label=${words.type} rows="5" wrap="off" spellcheck="false"></textarea>
        <button @click=${use}>${words.use}</button>
      </details>
    </div>`;
  }
}

function columnsOf(reading: Reading | undefined): Columns {
  if (reading?.schema.kind !== "table") return { names: [] };
  const features = reading.schema.features.map(({ name }) => name);
  return { names: reading.columnNames, label: reading.labelName, features };
}
