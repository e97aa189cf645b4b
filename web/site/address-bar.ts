import type { Attributes } from "../element/settings/attributes.js";
import { namesOf, type Settings } from "../element/settings/settings.js";
import type { Figure } from "../element/state/figure.js";
import { withoutData } from "./arrival.js";
import { hashOf, stateOf } from "./departure.js";
import { linkHash } from "./link.js";
import { until } from "./until.js";

/** Milliseconds of rest before the address is written. A drag thus writes it once, and Safari's limit is never near. */
const REST = 350;

/** Keeps the hash of the page's address up to date with a figure, adding nothing to the history. */
export class AddressBar {
  /** Whether the address lacks the figure's data, as that is too large. */
  lacksData = false;

  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The settings that the address has, or is about to have. */
  #known: Settings | undefined;

  constructor(
    private readonly figure: Figure,
    private readonly extras: () => Attributes,
    private readonly onWritten: () => void,
  ) {
    figure.subscribe(() => {
      const [known, { settings }] = [this.#known, figure];
      if (!known || namesOf(settings).every((name) => settings[name] === known[name])) return;
      this.#known = settings;
      this.writeSoon();
    });
  }

  /** Takes the figure to be what the address says. Until it changes, a link thus stays as its author wrote it. */
  accept(): void {
    this.cancel();
    this.#known = this.figure.settings;
    this.lacksData = false;
  }

  /** Writes the address once things have come to rest. */
  writeSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#write(), REST);
  }

  /** Drops a write that is due, as when the reader has gone to another link. */
  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  async #write(): Promise<void> {
    const { figure } = this;
    const timer = this.#timer;
    await until(figure, () => !figure.data.isLoading);
    const hash = await hashOf(figure, (state) => ({ ...state, ...this.extras() }));
    if (timer !== this.#timer) return;
    this.lacksData = hash === undefined;
    try {
      const remains = { ...withoutData(stateOf(figure.settings)), ...this.extras(), omitted: "data" };
      history.replaceState(null, "", hash ?? linkHash(remains));
    } catch {
      // A sandboxed frame may not change its address. Nobody sees that one, and Share still writes links.
    }
    this.onWritten();
  }
}
