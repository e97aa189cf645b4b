/**
 * Bytes as printable ASCII that compresses as well as the bytes do. Base64 gzips a third larger, because it writes a
 * repeated run of bytes in three different ways. Here each byte always has the same word: one character for the
 * commonest, and a prefix and a character for the others. `web/engine/binary.ts` reads it.
 */

/** Those that need no escape in any JavaScript string, and cannot end an HTML script. */
const CHARACTERS = Array.from({ length: 92 }, (_, place) => String.fromCharCode(35 + place)).filter(
  (character) => !"\\'`$<".includes(character),
);

/** A word's number is its character's code, plus 128 after a space or 256 after "!". */
const WORDS = ["", " ", "!"].flatMap((prefix, page) =>
  CHARACTERS.map((character) => ({ text: prefix + character, number: 128 * page + character.charCodeAt(0) })),
);

/**
 * @param {Uint8Array} bytes
 * @returns {{ text: string, byteOfWord: number[] }}
 */
export function encodeAsAscii(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const wordOfByte = [...counts.keys()].map((byte) => WORDS[commonestFirst.indexOf(byte)]);
  const byteOfWord = new Uint8Array(3 * 128);
  wordOfByte.forEach(({ number }, byte) => (byteOfWord[number] = byte));
  return { text: Array.from(bytes, (byte) => wordOfByte[byte].text).join(""), byteOfWord: [...byteOfWord] };
}
