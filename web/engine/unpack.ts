import { nodeProcess } from "./node.js";

/** The little that is used of Node, whose own types would leak into every user's build. */
interface NodeModules {
  buffer: { Buffer: { from(text: string, encoding: "base64"): Uint8Array } };
  zlib: { inflateSync(deflated: Uint8Array, options: { chunkSize: number }): Uint8Array<ArrayBuffer> };
}

/** The bytes that were deflated, and then written in base64. */
export async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  // Node has the web's streams too, but loading them takes as long as a small fit.
  if (nodeProcess?.getBuiltinModule) {
    const { Buffer } = nodeProcess.getBuiltinModule("buffer") as NodeModules["buffer"];
    const zlib = nodeProcess.getBuiltinModule("zlib") as NodeModules["zlib"];
    return zlib.inflateSync(Buffer.from(base64, "base64"), { chunkSize: 2 * base64.length });
  }

  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
  const source = new ReadableStream<BufferSource>({
    start(controller) {
      controller.enqueue(deflated);
      controller.close();
    },
  });
  return new Uint8Array(await new Response(source.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}
