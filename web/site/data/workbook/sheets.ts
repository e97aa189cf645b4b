/** The sheets of a workbook as CSV, so that `readData` treats them as it does any table. */
import readWorkbook from "read-excel-file/universal";
import { messageOf } from "../../../core/wording.js";
import { quoted } from "../download/csv.js";

/** A sheet that is not empty. Its lines have the numbers of its rows. */
export interface Sheet {
  readonly name: string;
  readonly csv: Blob;
}

/** The sheets, or why there are none. */
export type SheetsReply = { readonly sheets: readonly Sheet[] } | { readonly reason: string };

/** Reads an .xlsx. A formula gives the value that was saved with it. */
export async function readSheets(file: Blob): Promise<SheetsReply> {
  try {
    const filled = (await readWorkbook(file)).filter(({ data }) => data.length > 0);
    return { sheets: filled.map(({ sheet, data }) => ({ name: sheet, csv: new Blob([data.map(line).join("")]) })) };
  } catch (failure) {
    return { reason: messageOf(failure) };
  }
}

function line(cells: readonly unknown[]): string {
  return `${cells.every((cell) => cell === null) ? "" : cells.map(written).join()}\n`;
}

function written(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON().replace(/T00:00:00\.000Z|\.\d+Z/, "");
  if (typeof cell === "string") return quoted(cell.replace(/\s*[\r\n]+/g, " "));
  return String((cell as number | boolean | null) ?? "");
}
