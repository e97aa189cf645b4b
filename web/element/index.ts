/** softmargin/element: defines `<svm-figure>`. On a server, or where it is defined already, it does nothing. */
import { defineFigure } from "./svm-figure.js";
import { unregisterLit } from "./unregister-lit.js";

export type { FigureData, FigureProperties, PictureSize, SvmFigureElement } from "./types.js";

unregisterLit();
defineFigure();
