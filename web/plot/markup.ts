const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** A text as it must be written in HTML or SVG, or in an attribute in double quotes. It takes one line. */
export function escaped(text: string): string {
  return text.replace(/[&<>"\r\n\t]/g, (letter) => ENTITIES[letter] ?? `&#${letter.charCodeAt(0)};`);
}
