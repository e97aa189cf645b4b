/** Answers one request to read a file, off the page's thread. */
import { answer, type ReadRequest } from "./read-request.js";

addEventListener("message", ({ data }: MessageEvent<ReadRequest>) => {
  void answer(data).then((reply) => postMessage(reply));
});
