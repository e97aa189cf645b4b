import type { Attributes } from "../figure/settings/attributes.js";
import { namesOf, type Settings } from "../figure/settings/settings.js";
import type { Figure } from "../figure/state/figure.js";
import { hasFigureQuery } from "./read-link.js";
import { hasOwnData, stateOf, withoutData } from "./link-state.js";
import { linkHash, shortHash } from "./link.js";
import { randomId } from "./storage/files.js";
import { saveOwnData } from "./storage/own-data.js";
import { until } from "./until.js";

/** Milliseconds without a change before the address is written. A drag thus writes it once, and Safari's limit is never near. */
const DEBOUNCE_MS = 350;

/**
 * Keeps the hash of the page's address up to date with a figure, adding nothing to the history. A user's own data goes to
 * the storage of the tab, and the address has only its id.
 */
export class AddressBar {
  /** Whether the figure's data is neither in the address nor in the tab's storage. */
  isDataUnsaved = false;

  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The hash that the figure belongs to. A browser changes `location` some time before it tells of another link. */
  #hash: string | undefined;
  /** The settings that the address has, or is about to have. */
  #known: Settings | undefined;
  /** Other data gets another id, since the tab's history may still have an address with this one. */
  #dataId = randomId();

  constructor(
    private readonly figure: Figure,
    private readonly extras: () => Attributes,
    private readonly onWritten: () => void,
  ) {
    figure.subscribe(() => {
      const [known, { settings }] = [this.#known, figure];
      if (!known || namesOf(settings).every((name) => settings[name] === known[name])) return;
      const isNewData = settings.data !== known.data || settings.testData !== known.testData;
      if (isNewData) this.#dataId = randomId();
      this.#known = settings;
      this.writeSoon();
    });
  }

  /** Takes the figure to be what the address says. Until it changes, a link thus stays as its author wrote it. */
  accept(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#hash = location.hash;
    this.#known = this.figure.settings;
    this.#dataId = randomId();
    this.isDataUnsaved = false;
  }

  /** Goes on saving the figure's data under the id that it was loaded from. Saving it now keeps it from growing old. */
  resume(dataId: string): void {
    this.#dataId = dataId;
    this.writeSoon();
  }

  /** Writes the address once things have come to rest. */
  writeSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#write(), DEBOUNCE_MS);
  }

  async #write(): Promise<void> {
    const { figure } = this;
    const timer = this.#timer;
    await until(figure, () => !figure.data.isLoading);
    const [{ settings }, id] = [figure, this.#dataId];
    const state = { ...stateOf(settings), ...this.extras() };
    // The edits of a large built-in set may not fit in an address either.
    const whole = hasOwnData(settings) ? undefined : await shortHash(state);
    const isSaved =
      whole !== undefined ||
      (await saveOwnData(id, settings).then(
        () => true,
        () => false,
      ));
    if (timer !== this.#timer || location.hash !== this.#hash) return;
    this.isDataUnsaved = !isSaved;
    const url = new URL(location.href);
    url.hash = whole ?? linkHash({ ...withoutData(state), omitted: isSaved ? id : "data" });
    if (hasFigureQuery(url)) url.search = "";
    try {
      history.replaceState(null, "", url);
    } catch {
      // A sandboxed frame may not change its address. Nobody sees that one, and Share still writes links.
    }
    this.#hash = location.hash;
    this.onWritten();
  }
}
