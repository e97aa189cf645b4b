/** Answers one request to read a file, off the page's thread. */
import { answer, type ReadJob } from "./tasks.js";

addEventListener("message", ({ data }: MessageEvent<ReadJob>) => {
  void answer(data).then((reply) => postMessage(reply));
});
