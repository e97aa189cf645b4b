/** Starts the page: state in `Playground`, pixels in `PlotView`, and markup in `views/`. */
import "./styles/theme.css";
import "./styles/page.css";
import "./styles/figure.css";
import "./styles/controls.css";
import { render } from "lit";
import { PlotView } from "./plot-view.js";
import { Playground } from "./state/playground.js";
import { pageView } from "./views/page.js";

const playground = new Playground(update);
const plot = new PlotView(update);

function update(): void {
  const { dataset, points, fitter } = playground;
  plot.show({ points, home: dataset.points, axisNames: dataset.axisNames, fit: fitter.fit });
  render(pageView(playground, plot), document.body);
}

// A file may be dropped anywhere. Left to itself, the browser would show it in place of the page.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  const file = event.dataTransfer?.files.item(0);
  if (!file) return;
  event.preventDefault();
  void playground.open(file);
});

playground.showExample();
