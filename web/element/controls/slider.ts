import { html, nothing, type TemplateResult } from "lit/html.js";
import { entry } from "../parts/inputs.js";
import { DATA_FIELDS } from "../../figure/settings/settings.js";
import type { Figure } from "../../figure/state/figure.js";
import { rounded } from "../../figure/text/numbers.js";
import { WORDS } from "../../figure/text/words/index.js";

/** How the positions of a slider stand for numbers. A typed number may lie beyond its ends. */
export interface Track {
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly positionOf: (value: number) => number;
  readonly valueAt: (position: number) => number;
}

/** A numeric setting, as its control shows it. */
export interface Quantity {
  readonly name: "c" | "epsilon" | "nu" | "gamma" | "degree" | "coef0" | "size" | "noise";
  readonly label: string;
  readonly hint?: string;
  /** Absent while it is still to be worked out from the data. */
  readonly value: number | undefined;
  readonly track?: Track;
}

type InputEventOf<Kind extends Event> = Kind & { readonly target: HTMLInputElement };

/** Pixels that a finger moves sideways before it counts as sliding. */
const SLIDE_DISTANCE = 6;

/**
 * A browser moves a slider as soon as a finger lands on it, even one that goes on to scroll the page. So the new value
 * waits until the finger lifts or moves sideways. This holds where it landed, and the slider's value before that.
 */
const pendingTouches = new WeakMap<HTMLInputElement, { x: number; y: number; value: string }>();

/** From 10^min to 10^max, in round numbers. */
export function logarithmic(min: number, max: number): Track {
  return {
    min,
    max,
    step: 0.05,
    positionOf: Math.log10,
    valueAt: (position) => Number((10 ** position).toPrecision(2)),
  };
}

/** From `min` to `max` in even steps. */
export function linear(min: number, max: number, step: number): Track {
  return { min, max, step, positionOf: Number, valueAt: Number };
}

/** A box to type a number into, over a slider if it has a track. */
export function slider(figure: Figure, { name, label, hint = "", value, track }: Quantity): TemplateResult {
  // The zeros of a small number leave the box room for fewer digits.
  const shown = value === undefined ? "" : rounded(value, Math.abs(value) < 0.01 ? 3 : 6);
  return html`<div class="quantity ${track ? "" : "half"}">
    <b aria-hidden="true">${label}</b>
    <span class="hint">${hint}</span>
    ${entry(figure, name, label, shown)} ${track ? range(figure, name, label, value ?? 1, track) : nothing}
  </div>`;
}

function range(figure: Figure, name: Quantity["name"], label: string, value: number, track: Track): TemplateResult {
  const slide = (input: HTMLInputElement): void => {
    input.parentElement?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    // One slide is one step to undo.
    if (name in DATA_FIELDS && !("sliding" in input.dataset)) figure.data.checkpoint();
    input.dataset["sliding"] = "";
    figure.set({ [name]: track.valueAt(input.valueAsNumber) });
  };
  const endSlide = ({ target }: InputEventOf<Event>): void => target.removeAttribute("data-sliding");
  const acceptTouch = (input: HTMLInputElement): void => {
    const before = pendingTouches.get(input)?.value ?? input.value;
    pendingTouches.delete(input);
    if (input.value !== before) slide(input);
  };
  const onMove = ({ target, screenX, screenY }: InputEventOf<PointerEvent>): void => {
    const touch = pendingTouches.get(target);
    if (touch && Math.abs(screenX - touch.x) > Math.max(SLIDE_DISTANCE, Math.abs(screenY - touch.y)))
      acceptTouch(target);
  };
  const onUp = (event: InputEventOf<PointerEvent>): void => {
    acceptTouch(event.target);
    endSlide(event);
  };
  return html`<input
    type="range"
    aria-label=${WORDS[figure.language].controls.slider(label)}
    aria-valuetext=${rounded(value)}
    min=${track.min}
    max=${track.max}
    step=${track.step}
    .value=${String(Math.min(track.max, track.positionOf(value)))}
    @input=${({ target }: InputEventOf<Event>) => pendingTouches.has(target) || slide(target)}
    @change=${endSlide}
    @pointerdown=${noteTouch}
    @pointermove=${onMove}
    @pointerup=${onUp}
    @pointercancel=${revertTouch}
  />`;
}

function noteTouch({ target, pointerType, screenX, screenY }: InputEventOf<PointerEvent>): void {
  if (pointerType === "touch") pendingTouches.set(target, { x: screenX, y: screenY, value: target.value });
}

/** The browser cancels a pointer when it takes the gesture for scrolling. */
function revertTouch({ target }: InputEventOf<PointerEvent>): void {
  target.value = pendingTouches.get(target)?.value ?? target.value;
  pendingTouches.delete(target);
}
