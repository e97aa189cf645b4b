/** Starts the playground. */
import { defineFigure } from "../element/svm-figure.js";
import { installDataPanels } from "./data/index.js";
import { Playground } from "./playground.js";
import { followScheme } from "./scheme.js";
import "./styles/playground.css";

followScheme();
installDataPanels();
defineFigure();
void new Playground().start();
