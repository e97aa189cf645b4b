/** The keys of the plot. */
import { nearestIndex } from "../../../plot/nearest.js";
import { visibleRow } from "../scene/focus.js";
import type { Scene } from "../scene/compose.js";
import type { Editor } from "./editor.js";

type Direction = readonly [x: number, y: number];

const ARROWS: Partial<Record<string, Direction>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Pixels that a point moves for each press. */
const MOVE_PIXELS = 6;
/** Pixels to the right of the present point, and below it, at which one is added. */
const ADD_OFFSET = 18;

/** Listens on the layer that covers the plot's canvas. */
export function listenToKeys(layer: HTMLElement, editor: Editor): void {
  const { figure } = editor;
  /** A run of moves of one point is undone as one. */
  let run: { readonly id: number; readonly edits: unknown } | undefined;

  const act = (scene: Scene, { key, shiftKey }: KeyboardEvent): boolean => {
    const { pixels, dataset, frame } = scene;
    const row = visibleRow(scene, figure.focus);
    const id = row === undefined ? undefined : dataset.ids[row];
    const { left, top, right, bottom } = frame.box;
    const [x, y] = row === undefined ? [(left + right) / 2, (top + bottom) / 2] : pixels.subarray(2 * row, 2 * row + 2);
    const arrow = ARROWS[key];
    const letter = key.toLowerCase();

    if (arrow && shiftKey && id !== undefined && editor.canMove) {
      if (run?.id !== id || run.edits !== figure.settings.edits) figure.data.checkpoint();
      editor.visit(id);
      editor.move(id, x + MOVE_PIXELS * arrow[0], y + MOVE_PIXELS * arrow[1]);
      run = { id, edits: figure.settings.edits };
    } else if (arrow) {
      editor.visit(nearest(scene, x, y, row === undefined ? undefined : arrow) ?? id);
    } else if (/^(Page(Up|Down)|Home|End)$/.test(key)) {
      const step = key === "PageDown" || key === "Home" ? 1 : -1;
      editor.visit(next(scene, key.startsWith("Page") ? row : undefined, step) ?? id);
    } else if (letter === "a" && editor.canAdd) {
      const offset = row === undefined ? 0 : ADD_OFFSET;
      editor.visit(editor.add(x + offset, y + offset, shiftKey));
    } else if (id === undefined) {
      return false;
    } else if (key === "Enter" || key === " ") {
      editor.choose(id);
    } else if (key === "Escape") {
      editor.visit(undefined);
      editor.choose(undefined);
    } else if (letter === "l" && editor.canRelabel) {
      editor.relabel(id);
    } else if ((key === "Delete" || key === "Backspace") && editor.canChange) {
      editor.remove(id);
    } else {
      return false;
    }
    return true;
  };

  layer.addEventListener("keydown", (event) => {
    if (editor.scene && !event.altKey && !event.ctrlKey && !event.metaKey && act(editor.scene, event)) consume(event);
  });
  layer.addEventListener("blur", () => !layer.matches(":hover") && editor.visit(undefined));
}

/** Ctrl or Cmd with Z undoes, and with Shift+Z or Y redoes. */
export function undoByKey({ figure }: Editor, event: KeyboardEvent): void {
  const letter = event.key.toLowerCase();
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!isCommand || figure.settings.readonly || (letter !== "z" && letter !== "y")) return;
  if (letter === "y" || event.shiftKey) figure.data.redo();
  else figure.data.undo();
  consume(event);
}

/** A key that does something here goes no further, so that a slide deck does not act on it too. */
function consume(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

/** The id of the nearest point, or of the nearest in a direction. A step aside counts more than one ahead. */
function nearest(
  { pixels, dataset }: Scene,
  x: number,
  y: number,
  direction: Direction | undefined,
): number | undefined {
  const row = nearestIndex(dataset.X.rows, (each) => {
    const [dx, dy] = [pixels[2 * each] - x, pixels[2 * each + 1] - y];
    if (!direction) return Math.hypot(dx, dy);
    const ahead = dx * direction[0] + dy * direction[1];
    return ahead > 0 ? ahead + 2 * Math.abs(dx * direction[1] - dy * direction[0]) : NaN;
  });
  return row === undefined ? undefined : dataset.ids[row];
}

/** The id of the next point in the order of the rows, which also reaches one that another covers. */
function next(scene: Scene, from: number | undefined, step: 1 | -1): number | undefined {
  const { ids } = scene.dataset;
  for (let row = (from ?? (step > 0 ? -1 : ids.length)) + step; row >= 0 && row < ids.length; row += step) {
    if (visibleRow(scene, ids[row]) !== undefined) return ids[row];
  }
  return undefined;
}
