/** Hands a file to the browser, to be saved as a download. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A browser may not start on it at once.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
