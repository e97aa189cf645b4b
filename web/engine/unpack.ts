import { builtin } from "./node.js";

/** The bytes that were deflated, and then written in base64. */
export async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  // Node has the web's streams too, but loading them takes as long as a small fit.
  const [buffer, zlib] = [builtin("buffer"), builtin("zlib")];
  if (buffer && zlib) return zlib.inflateSync(buffer.Buffer.from(base64, "base64"), { chunkSize: 2 * base64.length });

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
