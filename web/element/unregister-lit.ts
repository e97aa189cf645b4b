/**
 * On import, Lit adds its version to a global list, by which a page's own Lit warns of a second copy. The figure shares
 * nothing of its copy and promises to set no global, so each entry that holds Lit takes that version out again.
 */
export function unregisterLit(): void {
  const page = globalThis as { litHtmlVersions?: string[] };
  page.litHtmlVersions?.pop();
  if (page.litHtmlVersions?.length === 0) delete page.litHtmlVersions;
}
