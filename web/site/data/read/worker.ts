/** Answers one request to read a file, off the page's thread. */
import { answer, type Task } from "./tasks.js";

addEventListener("message", ({ data }: MessageEvent<Task>) => {
  void answer(data).then((reply) => postMessage(reply));
});
