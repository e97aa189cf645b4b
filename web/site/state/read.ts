import source from "worker-source:./read.worker.ts";
import type { LabelledData } from "../../api/index.js";
import { answer, type ReadReply, type ReadRequest } from "./read-request.js";

/** Reads a file in a worker, so that a large one does not freeze the page; or here, where no worker can start. */
export async function read(request: ReadRequest, signal: AbortSignal): Promise<LabelledData> {
  const reply = await askWorker(request, signal).catch(() => {
    signal.throwIfAborted();
    return answer(request);
  });
  signal.throwIfAborted();
  if ("failure" in reply) throw new Error(reply.failure);
  return reply.data;
}

async function askWorker(request: ReadRequest, signal: AbortSignal): Promise<ReadReply> {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  let worker: Worker | undefined;
  try {
    return await new Promise((resolve, reject) => {
      worker = new Worker(url);
      worker.onmessage = ({ data }: MessageEvent<ReadReply>) => resolve(data);
      worker.onerror = worker.onmessageerror = signal.onabort = reject;
      worker.postMessage(request);
    });
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(url);
  }
}
