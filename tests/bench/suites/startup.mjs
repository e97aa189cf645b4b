import { probe } from "../measure.mjs";
import { figure, startTable } from "../table.mjs";

const PROCESSES = 11;

/** From the import to the end of a first small fit. */
export async function startup() {
  const samples = [];
  for (let run = 0; run < PROCESSES; run++) samples.push(await probe("startup"));
  const { imported, fitted } = samples.sort((a, b) => a.fitted - b.fitted)[(PROCESSES - 1) / 2];
  const title = `Start-up in milliseconds, the median of ${PROCESSES} fresh processes`;
  const printRow = startTable(title, ["rows", "import", "first fit", "total"]);
  printRow([samples[0].rows, figure(imported), figure(fitted - imported), figure(fitted)]);
}
