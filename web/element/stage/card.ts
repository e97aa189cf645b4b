/** The card that explains a point. */
import { html, nothing } from "lit/html.js";
import { icon } from "../parts/icon.js";
import { dropdown } from "../parts/inputs.js";
import type { Markup } from "../parts/part.js";
import { WORDS as COMMON } from "../../figure/text/words/index.js";
import type { Editor } from "./input/editor.js";
import type { PointDetails } from "./scene/point-details.js";
import { categoryMark } from "./scene/legend-entries.js";
import { slackOf, type Scene } from "./scene/compose.js";
import { WORDS } from "./words/index.js";

/** Pixels of the card's width, of about its height, and that it keeps from its point. */
const [WIDTH, HEIGHT, CLEARANCE] = [256, 140, 28];
const INSET = 6;
/** About the height of a card that is cut to its name and numbers, and what its buttons add to that. */
const [BRIEF_HEIGHT, BUTTONS] = [50, 34];
/** In a plot narrower than this, the sentences of a card would take too many lines. */
const NARROW = 300;
/** A whole card may hide this share of the height of a small plot. */
const MAX_HIDDEN = 0.2;

/** Makes the view of the card. `layer` gets the focus back when a button goes. */
export function createCard(
  editor: Editor,
  layer: () => HTMLElement,
): (scene: Scene, row: number, of: PointDetails) => Markup {
  const { figure } = editor;
  let corner: Corner | undefined;

  /** Beside the point that the reader is at. Out of the way, in a corner, if it is being moved or was named elsewhere. */
  const position = (scene: Scene, row: number): string => {
    const { frame, pixels, width, height } = scene;
    const [x, y] = pixels.subarray(2 * row, 2 * row + 2);
    const { left, right, bottom } = frame.box;
    // The slack of a regression is upright, so its label may reach out on either side.
    const gap = scene.dataset.targets ? 3 * CLEARANCE : CLEARANCE;
    const [roomLeft, roomRight] = [x - gap - WIDTH >= 0, x + gap + WIDTH <= right];
    const id = scene.dataset.ids[row];
    const isNear = editor.visited === id && editor.moved !== id;
    if (isNear && (roomLeft || roomRight)) {
      // It keeps off the slack segment, or else off the middle of the plot.
      const footX = slackOf(scene, row)?.[2] ?? (left + right) / 2;
      const side = roomRight && (footX < x || !roomLeft) ? `left:${x + gap}px` : `right:${width - x + gap}px`;
      return `${side};top:${y}px;translate:0 ${(-100 * y) / bottom}%`;
    }
    corner = chooseCorner(scene, x, y, editor.moved === id ? corner : undefined);
    const across = corner.isRight ? `right:${INSET}px` : `left:${left + INSET}px`;
    return `${across};${corner.isBelow ? `bottom:${height - bottom + INSET}px` : `top:${INSET}px`}`;
  };

  const actions = ({ dataset }: Scene, row: number): Markup => {
    const words = WORDS[figure.language].card;
    const id = dataset.ids[row];
    if (editor.isDragging) return nothing;
    if (figure.settings.point !== id || !editor.canChange) {
      const hints = [
        editor.canMove ? words.drag : "",
        editor.canRelabel ? words.click : editor.canChange ? words.clickToRemove : "",
      ]
        .join(" ")
        .trim();
      return hints && editor.visited === id ? html`<p class="hint">${hints}</p>` : nothing;
    }
    const classes = dataset.classes.map(
      (_, classIndex) => [classIndex, figure.className(classIndex, dataset)] as const,
    );
    const remove = (): void => {
      editor.remove(id);
      layer().focus({ preventScroll: true });
    };
    const relabel =
      classes.length > 2
        ? dropdown(words.relabel, classes, dataset.classOf[row], (classIndex) => editor.relabel(id, classIndex))
        : html`<button aria-keyshortcuts="L" @click=${() => editor.relabel(id)}>${words.relabel}</button>`;
    return html`<div class="row">
      ${editor.canRelabel ? relabel : nothing}
      <button aria-keyshortcuts="Delete" @click=${remove}>${words.remove}</button>
    </div>`;
  };

  return (scene, row, { title, coordinates, category, numbers, reason }) => {
    const isSolid = editor.canChange && figure.settings.point === scene.dataset.ids[row] && !editor.isDragging;
    const name = category && html`${icon(categoryMark(category))}${COMMON[figure.language].categories[category]}`;
    const under = isSmall(scene) ? underneath(scene, row, layer().parentElement, isSolid) : undefined;
    return html`<div
      class="point-card"
      ?data-solid=${isSolid}
      ?data-under=${under !== undefined}
      ?data-brief=${under?.isBrief}
      .style=${under?.style ?? position(scene, row)}
    >
      <p class="hint whose"><span>${title}</span><span>${coordinates}</span></p>
      ${name ? html`<p class="category of-fit">${name}</p>` : nothing}
      <p class="values of-fit">${numbers.map(([symbol, value]) => html`<span>${symbol} = <b>${value}</b> </span>`)}</p>
      <p class="reason of-fit">${reason}</p>
      ${actions(scene, row)}
    </div>`;
  };
}

/** Whether a plot has no corner that is sure to be clear of the point. */
function isSmall({ width, height }: Scene): boolean {
  return width < 450 || height < 250;
}

/**
 * The card of a small plot takes the place of the legend. With too little room there it also covers the foot of the
 * plot, or its head if the point is at the foot, and is made brief rather than hide much.
 */
function underneath(
  { width, height, pixels, frame: { box } }: Scene,
  row: number,
  plot: HTMLElement | null,
  hasButtons: boolean,
): { readonly style: string; readonly isBrief: boolean } {
  const room = (plot?.parentElement?.clientHeight ?? 0) - (plot?.offsetTop ?? 0) - height;
  const topOf = (size: number): number => height + room - size;
  const isClear = (size: number): boolean => pixels[2 * row + 1] + CLEARANCE / 2 < topOf(size);
  const isBrief = width < NARROW || !isClear(HEIGHT) || topOf(HEIGHT) < (1 - MAX_HIDDEN) * box.bottom;
  const size = isBrief ? BRIEF_HEIGHT + (hasButtons ? BUTTONS : 0) : HEIGHT;
  return { style: room > size ? "top:100%" : isClear(size) ? `bottom:${-room}px` : "top:0", isBrief };
}

interface Corner {
  readonly isRight: boolean;
  readonly isBelow: boolean;
}

const CORNERS = [false, true].flatMap((isBelow) => [false, true].map((isRight): Corner => ({ isRight, isBelow })));

/** The corner where the card hides the fewest points and is clear of (x, y). It stays in `last` for as long as it can. */
function chooseCorner({ frame: { box }, pixels }: Scene, x: number, y: number, last: Corner | undefined): Corner {
  const hides = ({ isRight, isBelow }: Corner, pointX: number, pointY: number, room: number): boolean =>
    (isRight ? box.right - pointX : pointX - box.left) < WIDTH + room &&
    (isBelow ? box.bottom - pointY : pointY - box.top) < HEIGHT + room;
  if (last && !hides(last, x, y, 2 * CLEARANCE)) return last;
  const costs = CORNERS.map((corner) => {
    // Coming near the point itself costs more than hiding any number of others.
    let cost =
      pixels.length * (Number(hides(corner, x, y, 2 * CLEARANCE)) + 2 * Number(hides(corner, x, y, CLEARANCE)));
    for (let at = 0; at < pixels.length; at += 2) if (hides(corner, pixels[at], pixels[at + 1], 10)) cost++;
    return { corner, cost };
  });
  return costs.sort((a, b) => a.cost - b.cost)[0].corner;
}
