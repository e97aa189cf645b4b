/** The script that a worker runs: a host behind a message port. */
import { discardArrays } from "../engine/discard.js";
import { Engine } from "../engine/engine.js";
import { Host } from "./host.js";
import { holdLifeline } from "./lifeline.js";
import type { FromWorker, Reply, ToWorker } from "./protocol.js";

/** The worker's global scope in a browser; in Node, `spawn.ts` gives this name to the port to the parent. */
declare const self: {
  onmessage: (event: { data: ToWorker }) => void;
  postMessage(message: FromWorker, transfer: Transferable[]): void;
};

/** A worker hears of a cancellation only between slices. One that comes early should cost little time, and little cache. */
const FIRST_SLICE_MS = 1;

let host: Host | undefined;

// Node tells of a worker's end by itself.
const lifelineHeld = new Promise<string | undefined>((tell) =>
  "importScripts" in self ? void holdLifeline(tell) : tell(undefined),
);

self.onmessage = ({ data: message }) => {
  if (message.type === "start") {
    host = startHost(message.binary);
    // Work that came before the lifeline could be lost with nobody watching.
    void lifelineHeld.then((lifeline) => self.postMessage({ type: "ready", lifeline }, []));
  } else {
    host?.receive(message);
    if (message.type === "open") discardArrays(message.workload.set, message.workload.set.X);
  }
};

function startHost(binary: Uint8Array): Host {
  let engine = new Engine(binary);
  return new Host(
    () => (engine.isBroken ? (engine = new Engine(binary)) : engine),
    (reply) => self.postMessage(reply, buffersOfResults(reply)),
    FIRST_SLICE_MS,
  );
}

/** Results are copies that the worker has no further use for, so their arrays are moved. */
function buffersOfResults(reply: Reply): Transferable[] {
  if (reply.type !== "advanced") return [];
  return reply.outcomes
    .flatMap((outcome): unknown[] => ("result" in outcome ? Object.values(outcome.result) : []))
    .filter((field) => ArrayBuffer.isView(field))
    .map((array) => array.buffer);
}
