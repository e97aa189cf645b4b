/** Fills `dist/` with the package and the site, from `web/` and the compiled engine. */
import { DIST } from "../support/paths.mjs";
import { checkBudgets } from "./budgets.mjs";
import { buildCli } from "./cli.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { buildElement } from "./element.mjs";
import { buildLibrary } from "./library.mjs";
import { buildPredict } from "./predict.mjs";
import { buildSite } from "./site.mjs";

/**
 * Builds the package and the site, prints their sizes and checks their budgets.
 * @returns {Promise<void>}
 */
export async function buildDist() {
  await buildLibrary();
  await buildPredict();
  await buildCli();
  await buildElement();
  writeDeclarations();
  await buildSite();
  checkBudgets(DIST);
}
