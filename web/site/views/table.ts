import { html, noChange, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { Playground } from "../state/playground.js";
import { featureName, withFeature, withPositive, type Table } from "../state/table.js";
import { STRINGS } from "../strings.js";

/** A longer list is slow to build, and no way to choose. */
const MOST_OPTIONS = 1000;
const TEXT = STRINGS.table;

/** What was understood of the open file, and the choice of a two-class problem from it. */
export function tableView(playground: Playground, table: Table): TemplateResult {
  // The lists are built again when a read ends, because one that failed must put the label back.
  return html`
    <section class="table" aria-label=${TEXT.title}>
      <div class="choices">${guard([table, !playground.reading], () => choices(playground, table))}</div>
      ${summary(playground, table)}
    </section>
  `;
}

function choices(playground: Playground, { file, data, classes, choice }: Table): TemplateResult[] {
  const { columnNames, labelName } = data;
  const classNames = classes.slice(0, MOST_OPTIONS).map(String);
  const featureNames = data.featureNames.slice(0, MOST_OPTIONS).map((_, feature) => featureName(data, feature));
  const columns = [...new Set([...columnNames.slice(0, MOST_OPTIONS), labelName])];
  const labels = [...columns.entries()];
  const others: Option<number | "rest">[] = [...classNames.entries()].filter(([other]) => other !== choice.positive);
  if (classes.length > 2) others.unshift(["rest", TEXT.rest]);
  // While the file is being read again, the list stays on the column that was picked.
  const label = playground.reading === file ? undefined : columns.indexOf(labelName);

  return [
    select(TEXT.label, labels, label, (column) => void playground.open(file, columns[column])),
    select(TEXT.positive, [...classNames.entries()], choice.positive, (positive) =>
      playground.choose(withPositive(choice, positive)),
    ),
    select(TEXT.negative, others, choice.negative, (negative) => playground.choose({ ...choice, negative })),
    ...choice.features.map((chosen, axis) =>
      select(TEXT.axes[axis], [...featureNames.entries()], chosen, (feature) =>
        playground.choose(withFeature(choice, axis, feature)),
      ),
    ),
  ];
}

type Option<Value> = readonly [value: Value, text: string];

function select<Value>(
  name: string,
  options: readonly Option<Value>[],
  chosen: Value | undefined,
  onChoose: (value: Value) => void,
): TemplateResult {
  const onChange = ({ target }: { target: HTMLSelectElement }): void => onChoose(options[target.selectedIndex][0]);
  const isChosen = (value: Value): unknown => (chosen === undefined ? noChange : live(value === chosen));
  return html`
    <label>
      <span>${name}</span>
      <select aria-label=${name} ?disabled=${options.length < 2} @change=${onChange}>
        ${options.map(([value, text]) => html`<option .selected=${isChosen(value)}>${text}</option>`)}
      </select>
    </label>
  `;
}

function summary({ dataset }: Playground, { file, data, classes }: Table): TemplateResult {
  const { featureNames, columnNames, warnings } = data;
  const longest = Math.max(classes.length, featureNames.length, columnNames.length);
  return html`
    <div class="summary">
      <b>${file.name}</b> ${TEXT.rows(dataset.points.signs.length, data.y.length)}
      ${featureNames.length > 2 ? html`<mark>${TEXT.twoOf(featureNames.length)}</mark>` : nothing}
      ${data.labelGuessed ? html`<mark>${TEXT.guessed}</mark>` : nothing}
      ${longest > MOST_OPTIONS ? TEXT.shortened(MOST_OPTIONS) : nothing}
      <details ?hidden=${warnings.length === 0}>
        <summary>${TEXT.notes(warnings.length)}</summary>
        <ul tabindex="0">
          ${warnings.map((warning) => html`<li>${warning}</li>`)}
        </ul>
      </details>
    </div>
  `;
}
