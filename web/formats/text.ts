import { analyse } from "chardet";
import { SvmError } from "../core/errors.js";
import { checkLimit } from "../core/input.js";
import { LIMITS } from "../core/limits.js";
import type { Notice } from "../core/notice.js";
import { kindOf } from "../core/objects.js";
import { onAbort } from "../platform/abort.js";
import { yieldToEventLoop } from "../platform/event-loop.js";
import { nodeModule } from "../platform/node.js";
import type { Pieces } from "./lines.js";
import { fileError, notice } from "./notices.js";
import { runInSlices, type SliceOptions, type Steps } from "./slices.js";

/** A file in memory: its text, its bytes or a Blob. */
export type TextSource = string | ArrayBuffer | ArrayBufferView | Blob;

/** A file that is still arriving. */
export type StreamSource = ReadableStream<Uint8Array> | Response;

/** How `readText` decodes and reports. */
export interface TextOptions extends SliceOptions {
  /** The code of the error for a file that is not text. */
  readonly code: "INVALID_FILE" | "INVALID_MODEL";
  /** The encoding of bytes, in place of the one that is detected. */
  readonly encoding?: string | undefined;
  /** Receives a warning when the encoding is a guess. */
  readonly notices?: Notice[];
}

/** The encodings that a file may have, best first, judged by the bytes around the first that is not UTF-8. */
type Encodings = (bytes: Uint8Array) => string[];

/** Bytes that are decoded at a time. The garbage collector would hold the thread to copy shorter strings. */
const CHUNK = 262_144;

/** What is unpacked, parsed or examined for its encoding at a time. */
const PIECE = 32_768;

/** Whether a value is text, bytes or a Blob, from this realm or another. */
export function isTextSource(value: unknown): value is TextSource {
  return typeof value === "string" || ArrayBuffer.isView(value) || /^(ArrayBuffer|Blob|File)$/.test(kindOf(value));
}

/** Whether a value is a stream or a response, from this realm or another. */
export function isStreamSource(value: unknown): value is StreamSource {
  return /^(ReadableStream|Response)$/.test(kindOf(value));
}

/** The text of a file, which may be compressed with gzip. It has no byte order mark, and "\n" ends its lines. */
export function readText(source: TextSource | StreamSource, options: TextOptions): Promise<string> {
  return decodeText(source, options, likelyEncodings);
}

/** `readText` with other encodings to try, so that a program that reads no data needs no detector. */
export async function decodeText(
  source: TextSource | StreamSource,
  options: TextOptions,
  encodingsOf: Encodings,
): Promise<string> {
  return (await decodePieces(source, options, encodingsOf)).join("");
}

/** The same text in pieces, of which there is at least one. */
export async function decodePieces(
  source: TextSource | StreamSource,
  options: TextOptions,
  encodingsOf: Encodings,
): Promise<Pieces> {
  let content: string | Uint8Array;
  if (isStreamSource(source)) content = await collect(bodyOf(source, options), "unreadable", options);
  else {
    checkBytes(typeof source === "string" ? source.length : "size" in source ? source.size : source.byteLength);
    content = typeof source === "string" ? source : bytesOf("size" in source ? await load(source, options) : source);
  }
  if (typeof content !== "string" && content[0] === 0x1f && content[1] === 0x8b) {
    content = await collect(gunzipStream(content), "badGzip", options);
  }
  return runInSlices(plainText(content, options, encodingsOf), options);
}

function* plainText(content: string | Uint8Array, options: TextOptions, encodingsOf: Encodings): Steps<Pieces> {
  const chunks = typeof content === "string" ? chunksOf(content, CHUNK) : yield* decode(content, options, encodingsOf);
  const pieces: string[] = [];
  const add = (given: string): void => {
    let lines = given.replace(/\r(?:\r?\n)?/g, "\n");
    for (let end; (end = lines.indexOf("\n", PIECE) + 1); lines = lines.slice(end)) pieces.push(lines.slice(0, end));
    pieces.push(lines);
  };
  let rest = "";
  for (const chunk of chunks) {
    if (chunk.includes("\0")) throw fileError(notice("notText"), options.code);
    const lineStart = chunk.search(/[\n\r][^\n\r]/) + 1;
    if (lineStart > 0) add(rest + chunk.slice(0, lineStart));
    rest = lineStart > 0 ? chunk.slice(lineStart) : rest + chunk;
    yield;
  }
  add(rest);
  pieces[0] = pieces[0].replace(/^\ufeff+/, "");
  return pieces;
}

function* chunksOf<Whole extends string | Uint8Array>(whole: Whole, size: number): Generator<Whole> {
  for (let at = 0; at < whole.length; at += size) yield whole.slice(at, at + size) as Whole;
}

/** Unpacks gzip, and fails on a wrong checksum or a missing end. */
function gunzipStream(bytes: Uint8Array): ReadableStream<Uint8Array> {
  // Jest's jsdom hides the global.
  const { DecompressionStream } = nodeModule("stream/web") ?? globalThis;
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // A browser unpacks all that it is given at once.
  const feed = async (): Promise<void> => {
    for (const chunk of chunksOf(bytes, PIECE))
      await writer.write(chunk as BufferSource).then(() => yieldToEventLoop());
    await writer.close();
  };
  // A failure also reaches the reader, which reports it.
  feed().catch(() => undefined);
  return readable;
}

function bodyOf(source: StreamSource, { code }: TextOptions): ReadableStream<Uint8Array> {
  if (!("status" in source)) return source;
  if (!source.ok) throw new SvmError(code, `The request for the file failed with status ${source.status}.`);
  if (!source.body) throw fileError(notice("noRows"), code);
  return source.body;
}

/** All the bytes of a stream, which is cancelled at the limit or by the signal. `failure` words an error of its own. */
async function collect(
  stream: ReadableStream<Uint8Array>,
  failure: "unreadable" | "badGzip",
  options: TextOptions,
): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  try {
    const reader = stream.getReader();
    const cancel = (): void => void reader.cancel().catch(() => undefined);
    const stopListening = onAbort(options.signal, cancel);
    try {
      for (let part; size <= LIMITS.bytes && !options.signal?.aborted && (part = (await reader.read()).value);) {
        if (!ArrayBuffer.isView(part)) throw new TypeError("The stream must give bytes.");
        parts.push(part);
        size += part.length;
      }
    } finally {
      stopListening();
      cancel();
    }
  } catch (cause) {
    if (!options.signal?.aborted) throw fileError(notice(failure), options.code, cause);
  }
  checkBytes(size);
  return runInSlices(joined(parts, size), options);
}

function* joined(parts: readonly Uint8Array[], size: number): Steps<Uint8Array> {
  const whole = new Uint8Array(size);
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
    yield;
  }
  return whole;
}

function checkBytes(size: number): void {
  checkLimit(size, LIMITS.bytes, "bytes in the file");
}

async function load(blob: Blob, { code }: TextOptions): Promise<ArrayBuffer> {
  try {
    return await ((blob as Partial<Blob>).arrayBuffer?.() ?? loadWithReader(blob));
  } catch (cause) {
    throw fileError(notice("unreadable"), code, cause);
  }
}

/** For the Blob of jsdom, which has no `arrayBuffer`. */
function loadWithReader(blob: Blob): Promise<ArrayBuffer> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.onerror = reject;
    reader.readAsArrayBuffer(blob);
  });
}

function bytesOf(source: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (source.byteLength === 0) return new Uint8Array();
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

function* decode(bytes: Uint8Array, { code, encoding, notices }: TextOptions, encodingsOf: Encodings): Steps<string[]> {
  const names = [encoding ?? "utf-8"];
  for (const name of names) {
    const chunks: string[] = [];
    try {
      const decoder = new TextDecoder(name, { fatal: true });
      // Decoding as a stream also keeps Node 20 from taking Windows-1252 for Latin-1, which has no €.
      for (const chunk of chunksOf(bytes, CHUNK)) {
        chunks.push(decoder.decode(chunk, { stream: true }));
        yield;
      }
      chunks.push(decoder.decode());
      if (!encoding && !decoder.encoding.startsWith("utf")) {
        notices?.push(notice("encodingGuessed", { encoding: decoder.encoding, option: "encoding" }));
      }
      return chunks;
    } catch {
      if (encoding || names.length > 1) continue;
      const failedAt = chunks.length * CHUNK;
      yield;
      names.push(...encodingsOf(bytes.subarray(Math.max(failedAt - PIECE, 0), failedAt + CHUNK + PIECE)));
    }
  }
  throw fileError(encoding ? notice("badEncoding", { encoding, option: "encoding" }) : notice("notText"), code);
}

/** What chardet makes of the bytes from the first line that is not ASCII, best first. */
export function likelyEncodings(bytes: Uint8Array): string[] {
  const firstHigh = bytes.findIndex((byte) => byte > 0x7f);
  const start = Math.max(bytes.lastIndexOf(0x0a, firstHigh) + 1, firstHigh - PIECE / 2);
  // chardet scores a one-byte encoding by the letter groups of running text, which a table meets only by chance. So it cannot
  // tell the Latin ones apart, and a two-byte one goes first if it scores over 10, which takes common characters.
  const rank = ({ name, confidence }: { name: string; confidence: number }): number =>
    confidence + (/^(UTF|Big5|GB|EUC|Shift)/.test(name) && confidence > 10 ? 100 : 0);
  return analyse(bytes.subarray(start, start + PIECE))
    .sort((a, b) => rank(b) - rank(a))
    .map(({ name }) => (/(8859-[29]|125[04])$/.test(name) ? "windows-1252" : name));
}
