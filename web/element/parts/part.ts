import type { nothing, TemplateResult } from "lit/html.js";
import type { Task } from "../../api/index.js";
import type { Picture } from "../../plot/shapes.js";
import type { Figure } from "../../figure/state/figure.js";
import type { Translations } from "../../figure/text/language.js";

/** What a view gives. */
export type Markup = TemplateResult | typeof nothing;

/** A piece of a figure that has state of its own. Making one must not touch the DOM, as the build draws them in Node. */
export interface Part {
  /** Called after every change to the figure, a pointer's move too, so it must be cheap. It starts no work. */
  view(): Markup;
  /** Called after each drawing, for work that is not a job. */
  startWork?(): void;
  /** A still picture of it, if it has one. It may request jobs: ask again once the figure has settled. */
  picture?(width: number): Picture | undefined;
  dispose?(): void;
}

/** A kind of part that the attributes `panels` and `tabs` can name. */
export interface Panel {
  /** Short enough for a tab. */
  readonly title: Translations<string>;
  /** The tasks for which it is shown. Left out, it is shown for all. */
  readonly tasks?: readonly Task[];
  create(figure: Figure): Part;
}
