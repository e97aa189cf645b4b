/** The panel `data`: where the rows came from, what was understood of them, and the ways to change that. */
import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { CONTROLS } from "../../element/controls/index.js";
import type { Dataset } from "../../element/data/dataset.js";
import { datasetTitle } from "../../element/data/sets/index.js";
import type { Reading } from "../../element/data/table.js";
import { marginsPanel } from "../../element/panels/margins/index.js";
import type { Markup, Panel, Part } from "../../element/parts/part.js";
import type { Figure } from "../../element/state/figure.js";
import { count } from "../../element/text/numbers.js";
import { labelChoice, missingChoice, sheetChoice, writingChoices, type Subject } from "./choices.js";
import { classChoices, classSizes } from "./classes.js";
import { featureChoice } from "./features.js";
import { fileButton, notesView } from "./inputs.js";
import { changeData, isUnpacking, openFile, openTable, openTestFile, openText } from "./open.js";
import { Refusal } from "./read/index.js";
import { WORDS } from "./words/index.js";

/** The panel `data`. */
export const dataPanel: Panel = {
  title: { en: "Data", "zh-Hant": "資料", "zh-Hans": "数据" },
  create: (figure) => new DataPanel(figure),
};

/** How the library's notes ask for one of the choices of `writingChoices`. */
const ASKS_FOR_WRITING = /set (decimal|encoding|header)|separator/i;
const DELIMITED = ["csv", "tsv", "whitespace"];

class DataPanel implements Part {
  readonly #controls: Readonly<Record<"size" | "noise" | "seed" | "scale", Part>>;
  readonly #histogram: Part;
  /** The file of which the reader has unticked every feature. */
  #cleared: object | undefined;

  constructor(private readonly figure: Figure) {
    const { size, noise, seed, scale } = CONTROLS;
    this.#controls = { size: size(figure), noise: noise(figure), seed: seed(figure), scale: scale(figure) };
    this.#histogram = marginsPanel.create(figure);
  }

  view(): Markup {
    const { figure } = this;
    const { dataset, data } = figure;
    const { failure } = data;
    const isMendable = failure instanceof Refusal && failure.columns && failure.settings.data !== data.settings.data;
    return html`<div class="data" aria-busy=${isUnpacking(figure)}>
      ${isMendable ? this.#refused(failure) : dataset && this.#current(dataset)} ${this.#waysIn()}
    </div>`;
  }

  dispose(): void {
    for (const part of [...Object.values(this.#controls), this.#histogram]) part.dispose?.();
  }

  #refused(refusal: Refusal): Markup {
    const { figure } = this;
    const { settings, columns = [], message } = refusal;
    const words = WORDS[figure.language];
    const apply: Subject["apply"] = (patch) => openTable(figure, { ...settings, ...patch });
    const subject = { figure, settings, columns, reading: undefined, apply };
    return html`
      <p class="notice warning">${words.mend(nameOf(settings.data) ?? words.ownData)}</p>
      <div class="pairs">${sheetChoice(subject)} ${labelChoice(subject)} ${missingChoice(subject)}</div>
      ${writingChoices(subject, columns.length < 2 || ASKS_FOR_WRITING.test(message))}
      ${this.#features(subject, refusal)}
    `;
  }

  #current(dataset: Dataset): Markup {
    const { figure } = this;
    const { settings, language, data } = figure;
    const { table } = dataset;
    const { reading, sources } = table;
    const words = WORDS[language];
    const { size, noise, seed, scale } = this.#controls;
    const apply: Subject["apply"] = (patch) => changeData(figure, { pin: undefined, ...patch });
    const subject = { figure, settings, columns: reading?.columnNames ?? [], reading, apply };
    const isOwn = sources?.data !== undefined;
    const credit = isOwn ? undefined : words.credits[settings.dataset];
    // The lists may be long, and the view is asked for at each move of the pointer.
    const cached = (view: () => unknown): unknown => guard([data.settings, dataset, language, this.#cleared], view);
    return html`
      <p class="summary">
        <b>${isOwn ? (nameOf(sources.data) ?? words.ownData) : datasetTitle(settings.dataset, language)}</b>
        ${cached(() => this.#sizes(dataset))}
      </p>
      ${credit ? html`<p class="hint">${credit}</p>` : nothing}
      ${reading?.labelGuessed ? cached(() => this.#labelQuestion(subject, reading)) : nothing}
      ${table.isSynthetic ? html`<div class="controls">${size.view()} ${noise.view()} ${seed.view()}</div>` : nothing}
      <div class="pairs">
        ${cached(() => [
          sheetChoice(subject),
          isOwn && !reading?.labelGuessed ? labelChoice(subject) : nothing,
          table.isSynthetic ? nothing : classChoices(figure, table),
        ])}
        ${scale.view()} ${isOwn && reading?.schema.kind === "table" ? missingChoice(subject) : nothing}
      </div>
      ${isOwn ? this.#testFile(dataset) : nothing} ${dataset.X.cols > 2 ? this.#histogramView() : nothing}
      ${reading ? cached(() => this.#features(subject, table)) : nothing}
      ${isOwn && reading ? cached(() => this.#notes(subject, reading, table.testReading)) : nothing}
    `;
  }

  /** No plot of two features shows how well a wide table is separated, and this does. */
  #histogramView(): Markup {
    return html`<div class="histogram">
      <p class="title">${marginsPanel.title[this.figure.language]}</p>
      ${this.#histogram.view()}
    </div>`;
  }

  #sizes({ X, table }: Dataset): string {
    const { rows, someRows, sizes } = WORDS[this.figure.language];
    const all = table.y.length;
    // In LIBSVM's format, indices count from 1 as a rule, and leave column 0 empty.
    const features = "indices" in X && !X.indices.includes(0) ? X.cols - 1 : X.cols;
    return sizes(
      X.rows < all ? someRows(count(X.rows), count(all)) : rows(count(X.rows)),
      features,
      classSizes(table).size,
    );
  }

  #labelQuestion(subject: Subject, { labelName }: Reading): Markup {
    const { figure } = this;
    const words = WORDS[figure.language];
    const confirm = (): void => figure.set({ label: labelName, edits: figure.settings.edits });
    return html`<div class="notice warning question" role="alert">
      <p>${words.guessed(labelName)}</p>
      ${labelChoice(subject)} <button @click=${confirm}>${words.confirm}</button>
    </div>`;
  }

  #features(subject: Subject, file: object): Markup {
    return featureChoice(subject, this.#cleared === file, (isCleared) => {
      this.#cleared = isCleared ? file : undefined;
      this.figure.changed();
    });
  }

  #testFile({ test, table }: Dataset): Markup {
    const { figure } = this;
    const words = WORDS[figure.language];
    if (!test) return html`<div class="row">${fileButton(words.addTest, ([file]) => openTestFile(figure, file))}</div>`;
    const remove = (): void =>
      changeData(figure, { testData: undefined, testSrc: undefined, edits: figure.settings.edits });
    return html`<div class="row test-file">
      <span>${words.test(nameOf(table.sources?.testData) ?? words.ownData, words.rows(count(test.X.rows)))}</span>
      <button @click=${remove}>${words.remove}</button>
    </div>`;
  }

  #notes(subject: Subject, reading: Reading, test: Reading | undefined): Markup {
    const notes = [
      ...reading.warnings.filter((note) => !note.startsWith("Guessed that the label")),
      ...(test?.warnings ?? []).map((note) => `Test data: ${note}`),
    ];
    const isAsked = notes.some((note) => ASKS_FOR_WRITING.test(note));
    const { header, separator, decimal, encoding } = subject.settings;
    const isChosen = Boolean(header ?? separator ?? decimal ?? encoding);
    return html`${notesView(notes, this.figure.language)}
    ${DELIMITED.includes(reading.format) || isAsked || isChosen ? writingChoices(subject, isAsked || isChosen) : nothing}`;
  }

  #waysIn(): Markup {
    const { figure } = this;
    const words = WORDS[figure.language];
    const use = ({ target }: { target: Element }): void =>
      openText(figure, (target.previousElementSibling as HTMLTextAreaElement).value);
    return html`<div class="ways-in">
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

function nameOf(source: unknown): string | undefined {
  return source instanceof File ? source.name : undefined;
}
