/** Reads one workbook, off the page's thread. */
import { readSheets } from "./sheets.js";

addEventListener("message", ({ data }: MessageEvent<Blob>) => {
  void readSheets(data).then((reply) => postMessage(reply));
});
