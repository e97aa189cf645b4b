/** Pieces that both panels are made of. */
import { html, nothing } from "lit/html.js";
import type { Markup } from "../../element/parts/part.js";
import type { Language } from "../../element/text/language.js";
import { WORDS } from "./words/index.js";

const MOST_NOTES = 100;

/** A button that picks a file, or several. */
export function fileButton(
  label: string,
  onPick: (files: File[]) => void,
  { isOff = false, takesMany = false } = {},
): Markup {
  const browse = ({ currentTarget }: { currentTarget: Element }): void =>
    (currentTarget.nextElementSibling as HTMLInputElement).click();
  const onChange = ({ target }: { target: HTMLInputElement }): void => {
    const files = [...(target.files ?? [])];
    // Or picking the same file again, once it is mended, would not count as a change.
    target.value = "";
    if (files.length > 0) onPick(files);
  };
  return html`<button ?disabled=${isOff} @click=${browse}>${label}</button>
    <input type="file" hidden ?multiple=${takesMany} @change=${onChange} />`;
}

/** What was decided in reading a file. The library writes it in English. */
export function notesView(notes: readonly string[], language: Language): Markup {
  if (notes.length === 0) return nothing;
  return html`<details class="notes" ?open=${notes.length <= 3}>
    <summary>${WORDS[language].notes(notes.length)}</summary>
    <ul class="hint" lang="en">
      ${notes.slice(0, MOST_NOTES).map((note) => html`<li>${note}</li>`)}
    </ul>
  </details>`;
}
