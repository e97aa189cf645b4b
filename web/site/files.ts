/** Files out of the page and into it, by the ways that also work from disk. */

/** Hands the reader a file to save. */
export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the Blob only once the reader has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * What a classic script beside the page hands over, as the `detail` of a "deliver" event on its own element. A page on
 * file:// can neither fetch nor import a file, but it may run one.
 */
export function loadDelivery<Contents>(name: string): Promise<Contents> {
  const script = Object.assign(document.createElement("script"), { src: name });
  return new Promise<Contents>((resolve, reject) => {
    script.addEventListener("deliver", (event) => resolve((event as CustomEvent<Contents>).detail));
    script.onload = script.onerror = () => reject(new Error(`${name} could not be loaded.`));
    document.head.append(script);
  }).finally(() => script.remove());
}
