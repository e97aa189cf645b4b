/**
 * The figure as a module for anywidget. The build puts the classic script before it. A notebook loads the module anew for
 * each widget, and only the first copy defines the element, so this uses nothing of it but its public interface.
 */
import type { Category, Label, TrainedModel } from "../api/index.js";
import type { SvmFigureElement } from "../element/types.js";

/** The traits that the Python class may declare. Each is optional. */
export interface Traits {
  /** In: the element's attributes, where `_` may stand for `-`. */
  attributes: Readonly<Record<string, string | number | boolean | null | readonly (string | number)[]>>;
  /** In: the rows, their labels, and the names of their columns. */
  X: readonly (readonly number[])[];
  y: readonly Label[];
  feature_names: readonly string[];
  /** Out: by the number of the row, with `null` for one that is not trained on. It is empty while there is no fit. */
  categories: readonly (Category | null)[];
  /** Out: the attributes that give the figure as the reader has left it. */
  state: Readonly<Record<string, string>>;
}

/** What we use of anywidget's model. */
export interface WidgetModel {
  get<Name extends keyof Traits>(name: Name): Traits[Name] | undefined;
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

/** Of more than two classes, a row has the last of these that any pair gives it. */
const RANKED: readonly Category[] = ["non-sv", "free", "bounded"];

/** Shows a figure in `el`, and returns the way to take it down. */
function render({ model, el }: { model: WidgetModel; el: HTMLElement }): () => void {
  const figure = document.createElement("svm-figure");
  // Python is owed its answer even if the cell is out of sight.
  figure.setAttribute("loading", "eager");
  // Else JupyterLab takes the keys for its own, and D D would delete the cell. It asks the focused element itself.
  figure.setAttribute("data-lm-suppress-shortcuts", "true");
  el.style.width = "100%";

  const send = <Name extends keyof Traits>(name: Name, value: Traits[Name]): void => {
    if (model.get(name) === undefined) return;
    model.set(name, value);
    model.save_changes();
  };
  figure.addEventListener("svm-fit", ({ detail }) => {
    send("categories", categoriesOf(detail.model, detail.ids, model.get("X")?.length ?? 0));
    send("state", figure.state);
  });
  figure.addEventListener("svm-error", () => send("categories", []));

  const passAttributes = attributePasser(figure, model);
  const passRows = rowPasser(figure, model);
  const listeners = Object.entries({ attributes: passAttributes, X: passRows, y: passRows, feature_names: passRows });
  for (const [name, listener] of listeners) model.on(`change:${name}`, listener);
  passAttributes();
  passRows();
  el.append(figure);
  return () => {
    figure.remove();
    for (const [name, listener] of listeners) model.off(`change:${name}`, listener);
  };
}

/** Only what Python has changed is passed on, so that the rest stays as the reader has set it. */
function attributePasser(figure: SvmFigureElement, model: WidgetModel): () => void {
  let passed = new Map<string, string>();
  return () => {
    const given = Object.entries(model.get("attributes") ?? {}).filter(([name, value]) => isAttribute(name, value));
    const texts = new Map(given.map(([name, value]) => [name.toLowerCase().replaceAll("_", "-"), textOf(name, value)]));
    for (const name of passed.keys()) if (!texts.has(name)) figure.removeAttribute(name);
    for (const [name, text] of texts) if (passed.get(name) !== text) figure.setAttribute(name, text);
    passed = texts;
  };
}

/** A notebook's saved state may come from anyone, so it must not become an event handler. */
function isAttribute(name: string, value: unknown): boolean {
  return value !== null && /^(?!on)[a-z][\w-]*$/i.test(name);
}

function textOf(name: string, value: Traits["attributes"][string]): string {
  const areNames = Array.isArray(value) && ["features", "categorical", "axes", "pair"].includes(name);
  return areNames ? JSON.stringify(value.map(String)) : String(value);
}

function rowPasser(figure: SvmFigureElement, model: WidgetModel): () => void {
  return () => {
    const [X = [], y = [], featureNames = []] = [model.get("X"), model.get("y"), model.get("feature_names")];
    if (X.length > 0) figure.data = featureNames.length > 0 ? { X, y, featureNames } : { X, y };
    else if (typeof figure.data === "object") figure.data = undefined;
  };
}

function categoriesOf(model: TrainedModel | undefined, ids: Int32Array, givenRows: number): Traits["categories"] {
  if (!model) return [];
  const ranks = new Int8Array(Math.max(givenRows, ids[ids.length - 1] + 1)).fill(-1);
  for (const { rows, category } of model.solutions) {
    rows.forEach((row, at) => (ranks[ids[row]] = Math.max(ranks[ids[row]], RANKED.indexOf(category[at]))));
  }
  return Array.from(ranks, (rank) => (rank < 0 ? null : RANKED[rank]));
}

/** The widget, in the form that anywidget loads. */
export default { render };
