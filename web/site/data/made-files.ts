/** What the page remembers of the files that it makes itself. */

/** Those of a sheet or of pasted text. They are on no disk, so a downloaded script must hold their text. */
export const UNSAVED = new WeakSet<Blob>();

/** For the file of a sheet, those of all sheets of its workbook, by their names. */
export const SHEETS = new WeakMap<Blob, ReadonlyMap<string, File>>();
