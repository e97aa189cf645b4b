import { clamped, decimalAt } from "../../../plot/scale.js";
import { isPlane } from "../../../figure/data/dataset.js";
import { rowName } from "../../parts/row-name.js";
import type { Figure } from "../../../figure/state/figure.js";
import { sortedIndexOf } from "../../../figure/state/fit.js";
import type { Scene } from "../scene/compose.js";
import { WORDS } from "../words/index.js";

/** Pixels by which a point is kept inside the axes, so that the view need not move. */
const INSET = 6;

/** What a reader may do to the points, by any device. Rows are known by their ids, and positions are in pixels. */
export class Editor {
  /** What the reader sees. */
  scene: Scene | undefined;
  /** The row that the reader has come to in this plot, rather than in another part or figure. */
  visited: number | undefined;
  /** The row that the reader has been moving, until they come to another. */
  moved: number | undefined;
  isDragging = false;
  /** What to tell a screen reader while there is no card to read. */
  announcement = "";

  constructor(readonly figure: Figure) {}

  get canMove(): boolean {
    const { dataset, settings } = this.figure;
    return !settings.readonly && dataset !== undefined && isPlane(dataset);
  }

  get canChange(): boolean {
    const { readonly, controls } = this.figure.settings;
    return !readonly && controls.includes("edit");
  }

  get canRelabel(): boolean {
    return this.canChange && this.figure.dataset?.task === "classification";
  }

  get canAdd(): boolean {
    return this.canMove && this.canChange;
  }

  visit(id: number | undefined): void {
    this.visited = id ?? this.visited;
    if (id !== undefined && id !== this.moved) this.moved = undefined;
    this.figure.data.pointAt(id);
  }

  choose(id: number | undefined): void {
    this.visited = id;
    this.moved = undefined;
    this.figure.set({ point: id });
  }

  /** Part of a gesture, which makes its own checkpoint. */
  move(id: number, x: number, y: number): void {
    const classIndex = this.#classOf(id);
    this.moved = id;
    if (classIndex !== undefined) this.#put(id, classIndex, x, y);
  }

  /** Returns the id of the new row. */
  add(x: number, y: number, isOtherClass: boolean): number {
    const { data, pen } = this.figure;
    const id = data.nextId;
    data.checkpoint();
    this.#put(id, !this.canRelabel ? 1 : isOtherClass ? this.#classAfter(pen) : pen, x, y);
    return id;
  }

  /** Left out, the new class is the next one. */
  relabel(id: number, classIndex = this.#classAfter(this.#classOf(id) ?? 0)): void {
    this.figure.data.checkpoint();
    this.figure.data.edit([[id, { class: classIndex }]]);
  }

  remove(id: number): void {
    const { figure } = this;
    figure.data.checkpoint();
    figure.data.edit([[id, "removed"]]);
    figure.data.pointAt(undefined);
    if (figure.settings.point === id) this.choose(undefined);
    const { dataset, language } = figure;
    if (dataset) this.announcement = WORDS[language].card.removed(rowName(dataset, id, language));
  }

  #put(id: number, classIndex: number, x: number, y: number): void {
    if (!this.scene) return;
    const { frame } = this.scene;
    const { left, top, right, bottom } = frame.box;
    const across = decimalAt(frame.x, clamped(x, left + INSET, right - INSET));
    const up = decimalAt(frame.y, clamped(y, top + INSET, bottom - INSET));
    this.figure.data.edit([[id, { class: classIndex, at: [across, up] }]]);
  }

  #classOf(id: number): number | undefined {
    const { dataset } = this.figure;
    return dataset?.classOf[sortedIndexOf(dataset.ids, id)];
  }

  #classAfter(classIndex: number): number {
    return (classIndex + 1) % (this.figure.dataset?.classes.length ?? 2);
  }
}
