/** Starts the playground. */
import { defineFigure } from "../element/svm-figure.js";
import { installDataPanels } from "./data/index.js";

installDataPanels();
defineFigure();
