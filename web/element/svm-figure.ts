/** The custom element: attributes and properties in, and a start and a stop as it enters and leaves the page. */
import { unpackEngine } from "../api/figure-support.js";
import type { AnyTrainedModel } from "../api/index.js";
import { show } from "../core/wording.js";
import { FigureEvents } from "./host/events.js";
import { attributesOf, DATASET_ALIAS, hasPoster, inlineData } from "./host/contents.js";
import { Display } from "./host/display.js";
import { joinGroup, type Membership } from "./host/groups.js";
import { stopWatchingPrinting, watchPrinting, type PrintListener } from "./host/printing.js";
import { stopWaiting, whenVisible } from "./host/visibility.js";
import { markupErrors, dataErrors } from "./author-errors.js";
import {
  attributeOf,
  migrate,
  readAttributes,
  SETTING_OF,
  writeAttributes,
  type Attributes,
} from "../figure/settings/attributes.js";
import { FIELDS, namesOf, textOf, type SettingName, type Settings } from "../figure/settings/settings.js";
import { figurePng, figureSvg } from "./stage/export.js";
import { Figure } from "../figure/state/figure.js";
import { adoptStyles } from "./styles/sheets.js";
import type { Sentence } from "../figure/text/errors.js";
import type { FigureProperties, PictureSize } from "./types.js";

const TAG = "svm-figure";
/** A server has no `HTMLElement`, and there the class is never used. */
const Base = typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

const figures = new WeakMap<Element, Figure>();

/** Defines the element, unless there is no DOM or that is done already. */
export function defineFigure(): void {
  if (typeof customElements !== "undefined" && !customElements.get(TAG)) customElements.define(TAG, SvmFigure);
}

/** The state behind an element, for the playground, which adds parts of its own. */
export function figureOf(element: Element): Figure {
  const figure = figures.get(element);
  if (!figure) throw new TypeError(`Not a <${TAG}>.`);
  return figure;
}

class SvmFigure extends Base {
  static readonly observedAttributes = [...SETTING_OF.keys(), DATASET_ALIAS, "version", "lang", "loading"];

  readonly #figure = new Figure();
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #events = new FigureEvents(this, this.#figure);
  readonly #problems = new Map<string, Sentence>();
  /** What the page has set and the figure has not yet been given. Changes made together take effect together. */
  #pending: Partial<Settings> | undefined;
  #inlineData: string | undefined;
  /** Present while the element is in a document. */
  #membership: Membership | undefined;
  /** Present once it has started. */
  #display: Display | undefined;

  static {
    for (const name of namesOf(FIELDS)) {
      Object.defineProperty(this.prototype, propertyOf(name), {
        get(this: SvmFigure) {
          const { settings, options, dataset } = this.#current();
          const value = settings[name];
          if (name === "c") return value ?? options?.C ?? 1;
          if (name === "epsilon") return value ?? options?.epsilon;
          if (name === "task") return value === "classification" ? (dataset?.task ?? value) : value;
          return name === "edits" ? textOf(name, value) : value;
        },
        set(this: SvmFigure, value: unknown) {
          this.#assign(name, value);
        },
      });
    }
    // Frameworks write `dataset="moons"` as a property, while hosts read that property for `data-*` attributes.
    Object.defineProperty(this.prototype, "dataset", {
      get(this: SvmFigure): unknown {
        return Reflect.get(Base.prototype, "dataset", this);
      },
      set(this: SvmFigure, value: unknown) {
        this.#assign("dataset", value);
      },
    });
  }

  constructor() {
    super();
    figures.set(this, this.#figure);
    adoptStyles(this.#root);
    this.#showPoster();
    // The parser adds children after it has made the element.
    new MutationObserver(this.#onChildren).observe(this, {
      childList: true,
      subtree: true,
      characterData: true,
    });
  }

  get model(): AnyTrainedModel | undefined {
    return this.#figure.fitter.fit?.model;
  }

  get state(): Attributes {
    return writeAttributes(this.#current().settings);
  }

  async settled(): Promise<void> {
    if (!this.isConnected) throw new Error(`A <${TAG}> runs only while it is in a document.`);
    await this.#start().settled();
  }

  async toSVG(size?: PictureSize): Promise<string> {
    await this.settled();
    return figureSvg(this.#figure, size);
  }

  async toPNG(size?: PictureSize): Promise<Blob> {
    await this.settled();
    return figurePng(this.#figure, size);
  }

  connectedCallback(): void {
    this.#readInlineData();
    // Data that Markdown has moved out of the element may not have been parsed yet.
    if (this.ownerDocument.readyState === "loading") {
      this.ownerDocument.addEventListener("DOMContentLoaded", this.#onChildren, { once: true });
    }
    this.#adoptEarlyProperties();
    if (this.#display) this.#display.readPageStyle();
    else whenVisible(this, () => this.#start());
    watchPrinting(this.#onPrint);
    // The engine is unpacked while the figure waits to come into view. A fit reports any failure.
    unpackEngine().catch(() => undefined);
    this.#applySoon({});
  }

  /** A move is a removal and then an insertion, so the figure ends only if it is still out a moment later. */
  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (!this.isConnected) this.#stop();
    });
  }

  adoptedCallback(): void {
    adoptStyles(this.#root);
  }

  attributeChangedCallback(changed: string): void {
    const attribute = changed === DATASET_ALIAS ? "dataset" : changed;
    const given = migrate(attributesOf(this));
    // The version decides what these two mean.
    const names = attribute === "version" ? [attribute, "scale", "pin"] : [attribute];
    const { settings, problems } = readAttributes(Object.fromEntries(names.map((name) => [name, given[name] ?? null])));
    const problem = problems.get(attribute);
    if (problem) this.#problems.set(attribute, problem);
    else this.#problems.delete(attribute);
    if (attribute === "lang") this.#display?.readPageStyle();
    if (attribute === "dataset" || attribute === "src") this.#readInlineData();
    this.#applySoon(settings);
  }

  #assign(name: SettingName, value: unknown): void {
    const attribute = attributeOf(name);
    const text = textFor(name, value);
    if (text !== undefined) {
      this.setAttribute(attribute, text);
      return;
    }
    this.removeAttribute(attribute);
    // There may have been no attribute to remove, as when the value in force was the reader's.
    const isRows = value && (name === "data" || name === "testData");
    this.#applySoon({ [name]: isRows ? value : FIELDS[name].initial });
  }

  /**
   * A property that was set before the element was defined hides the accessor. One with no value must leave its attribute
   * alone: Material for MkDocs runs `element.src = element.src` on everything that has a `src`.
   */
  #adoptEarlyProperties(): void {
    for (const name of namesOf(FIELDS)) {
      const own = Object.getOwnPropertyDescriptor(this, propertyOf(name));
      if (own) Reflect.deleteProperty(this, propertyOf(name));
      if (own?.value !== undefined) this.#assign(name, own.value);
    }
  }

  /** The children decide the inline data, and what the running figure shows below itself. */
  readonly #onChildren = (): void => {
    this.#readInlineData();
    this.#figure.changed();
  };

  #readInlineData(): void {
    const data = inlineData(this);
    if (data === this.#inlineData) return;
    this.#inlineData = data;
    if (!this.hasAttribute("data")) this.#applySoon({ data });
  }

  #applySoon(patch: Partial<Settings>): void {
    if (!this.#pending) {
      queueMicrotask(() => {
        this.#current();
        if (this.isConnected && this.getAttribute("loading") === "eager") this.#start();
      });
    }
    // With no `data` of its own, a figure goes back to that between its tags.
    this.#pending = { ...this.#pending, ...patch, ...("data" in patch && { data: patch.data ?? this.#inlineData }) };
  }

  /** The figure, with all pending changes applied. */
  #current(): Figure {
    const figure = this.#figure;
    const patch = this.#pending;
    this.#pending = undefined;
    if (!patch) return figure;
    const group = "group" in patch ? patch.group : figure.settings.group;
    if (this.isConnected && (!this.#membership || group !== this.#membership.name)) this.#join(group);
    figure.author(patch);
    return figure;
  }

  /** The first of a group brings its rows, edits and all. A later one brings only what its author wrote. */
  #join(group: string | undefined): void {
    const figure = this.#figure;
    const { settings, authored } = figure.data;
    this.#membership?.leave();
    const { store, hadMembers } = (this.#membership = joinGroup(group));
    store.noteAuthored(authored);
    store.set(hadMembers ? authored : settings);
    figure.data = store;
  }

  #start(): Display {
    const figure = this.#current();
    stopWaiting(this);
    if (!this.#display) figure.start();
    return (this.#display ??= new Display(
      this.#root,
      figure,
      () => [...this.#problems.values(), ...markupErrors(this), ...dataErrors(figure)],
      () => this.#events.dispatchChanges(),
    ));
  }

  /** A figure that was never seen starts for the printer, unless its author has given it a poster. */
  readonly #onPrint: PrintListener = (isPrinting) => {
    if (this.#display || (isPrinting && !hasPoster(this))) this.#start().print(isPrinting);
  };

  /** Lets go of all but the settings, from which it can start again. */
  #stop(): void {
    stopWaiting(this);
    stopWatchingPrinting(this.#onPrint);
    this.#display?.dispose();
    this.#figure.stop();
    this.#join(undefined);
    this.#display = this.#membership = undefined;
    this.#events.dispatchChanges();
    this.#showPoster();
  }

  #showPoster(): void {
    const slot = this.ownerDocument.createElement("slot");
    slot.addEventListener("slotchange", () => slot.classList.toggle("filled", hasPoster(this)));
    this.#root.replaceChildren(slot);
  }
}

function propertyOf(name: SettingName): keyof FigureProperties {
  return name === "dataset" ? "datasetName" : name;
}

/** A value of the wrong kind becomes text too, so that the figure shows why it is refused. */
function textFor(name: SettingName, value: unknown): string | undefined {
  if (value == null || (value === "" && name === "edits")) return undefined;
  if (typeof value === "boolean" && name === "readonly") return value ? "" : undefined;
  if (typeof value === "string") return value;
  if (typeof value !== "object") return show(value);
  try {
    return textOf(name, value);
  } catch {
    return show(value);
  }
}
