import { html, nothing, type TemplateResult } from "lit";
import type { Playground } from "../state/playground.js";
import { STRINGS } from "../strings.js";

/** The file picker, and the way back from a file. */
export function openView(playground: Playground): TemplateResult {
  const { reading, table } = playground;
  const onPick = ({ target }: { target: HTMLInputElement }): void => {
    const file = target.files?.item(0);
    // Or picking the same file again, once it is mended, would not count as a change.
    target.value = "";
    if (file) void playground.open(file);
  };
  return html`
    <div class="open">
      <span class="reading" role="status">${reading ? STRINGS.file.reading(reading.name) : nothing}</span>
      ${table ? html`<button @click=${() => playground.showExample()}>${STRINGS.example.back}</button>` : nothing}
      <label class="button">${STRINGS.file.open}<input type="file" @change=${onPick} /></label>
      ${table ? nothing : html`<span class="drop-hint">${STRINGS.file.hint}</span>`}
    </div>
  `;
}

/** Why a file was not opened. */
export function fileFailureView(playground: Playground): TemplateResult | typeof nothing {
  if (playground.fileFailure === undefined) return nothing;
  return html`
    <div class="notice failure file-failure">
      <p role="alert">${playground.fileFailure}</p>
      <button @click=${() => playground.dismissFailure()}>${STRINGS.file.dismiss}</button>
    </div>
  `;
}
