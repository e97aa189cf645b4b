/** The errors and warnings of reading a file, in English. A message that advises an option names it in `option`. */
import { grouped, show } from "../core/wording.js";

/** The line, the column and the text of one cell. */
export type CellAt = { line: number; column: string; cell: string };

/** Why a column is no feature. */
export type LeftOutReason = keyof typeof LEFT_OUT;

type Lines = { lines: readonly number[] };
type Names = readonly string[];

const LEFT_OUT = {
  empty: "has no values",
  dates: "holds dates",
  text: "holds ids or free text",
  mixed: "mixes numbers and text",
  categories: "has too many different values",
  rowNumbers: "numbers the rows",
  ids: "holds ids",
  label: "holds labels",
  declared: "the file declares to be no feature",
};

const NOT_DATA = {
  markup: "The file is a web page or XML. Download the raw data.",
  pointer: "The file is a Git LFS pointer. Download the data that it points to.",
  model: "The file is a model. Read it with loadModel.",
  name: "Give readData the contents of a file, not its name.",
};

/** For each code, its sentence. */
export const READING = {
  // Bytes and text
  unreadable: () => "The file could not be read. It may be a folder, or have been moved.",
  badGzip: () => "The file is compressed with gzip, but is damaged or incomplete.",
  notText: () =>
    "The file holds binary data, not text. Save an Excel workbook as CSV, and unpack an archive. " +
    'For UTF-16, pass its bytes, with encoding set to "utf-16le" if it has no byte order mark.',
  badEncoding: (p: { encoding: string; option: "encoding" }) => `The file is not valid ${p.encoding} text.`,
  unknownEncoding: (p: { encoding: string; option: "encoding" }) =>
    `The option encoding must be the name of an encoding, such as "big5", not ${show(p.encoding)}.`,
  encodingGuessed: (p: { encoding: string; option: "encoding" }) =>
    `The file is not Unicode, and was read as ${p.encoding}. ` +
    'If its letters look wrong, set encoding, such as to "big5" or "gbk".',
  notData: (p: { kind: keyof typeof NOT_DATA }) => NOT_DATA[p.kind],

  // Lines
  noRows: () => "The file has no rows of data.",
  raggedRow: (p: { line: number; cells: number; columns: number }) =>
    `Line ${p.line} has ${p.cells} cell${p.cells === 1 ? "" : "s"}, but the table has ${p.columns} columns. ` +
    (p.cells > p.columns
      ? "Put double quotes around a value that holds the separator."
      : "Add the separator that is missing, or write NA for a missing value."),
  unclosedQuote: (p: { line: number }) =>
    `Line ${p.line} has a quote that does not close at the end of its cell. Inside quotes, write a quote as "".`,
  strayQuote: (p: { line: number }) =>
    `Line ${p.line} opens a quote that takes in the rows below it. Remove it, or write a lone quote as """".`,
  wrongCount: (p: { line: number; announced: number; rows: number }) =>
    `Line ${p.line} seems to announce ${p.announced} rows, but ${p.rows} follow. Correct or remove that line.`,
  shortHeader: (p: { line: number }) =>
    `The header in line ${p.line} has one name too few, so the first column was taken to be the one with none.`,
  skippedLines: (p: Lines) => `Skipped ${rowsAt(p.lines)} of titles, units, totals, notes or empty cells.`,
  commentLines: (p: Lines) => `Skipped ${rowsAt(p.lines)} of comments.`,
  trailingComments: (p: Lines) => `Took "#" to start a comment in ${rowsAt(p.lines)}.`,

  // JSON, ARFF and LIBSVM's format
  badJson: (p: { line?: number; reason: string }) =>
    `${p.line ? `Line ${p.line}` : "The file"} is not valid JSON: ${p.reason}.`,
  jsonShape: () => "The JSON is neither an array of records nor columns of one length.",
  nestedTooDeeply: (p: { line: number }) => `The record at line ${p.line} is nested too deeply.`,
  badRecord: (p: { record: number; expected: "array" | "object" }) => `Record ${p.record} is not an ${p.expected}.`,
  badArffLine: (p: { line: number; text: string }) =>
    `Line ${p.line} has ${show(p.text)}, which is no attribute or value that this ARFF file can have.`,
  rowWeightsLeftOut: (p: Lines) => `Left out the weights of ${rowsAt(p.lines)}.`,
  severalLabels: (p: { line: number }) => `Line ${p.line} has several labels, but a row can belong to only one class.`,
  noLabelsInFile: () => "The file has no labels. To read it without any, set label to false.",
  queriesLeftOut: () => "Left out qid, which groups rows for ranking.",
  newIndices: (p: { first: number; last: number }) =>
    `The file has indices outside the first file's, ${p.first} to ${p.last}.`,

  // Cells
  badCell: (p: CellAt & { expected: "number" | "boolean" }) =>
    `${cellAt(p)} is not ${p.expected === "number" ? "a finite number" : "true or false"}. ` +
    "Correct it, list it in missingValues, or leave the column out.",
  strayCell: (p: CellAt & { outcome: "text" | "leftOut" }) =>
    `${cellAt(p)} is not a finite number. So the column was ${p.outcome === "text" ? "taken as text" : "left out"}.`,
  oddNumber: (p: CellAt & { value: number }) => `${cellAt(p)} was read as ${p.value}.`,
  unclearDecimal: (p: CellAt & { value?: number; option: "decimal" }) =>
    `${cellAt(p)} may have a decimal mark or a thousands separator. Set decimal to "." or ",".` +
    (p.value === undefined ? "" : ` It was read as ${p.value}.`),
  missingCell: (p: { line: number; column: string }) =>
    `Line ${p.line}, column ${show(p.column)}: the value is missing.`,

  // Columns
  oneColumn: (_: { option: "separator" }) =>
    "The table needs a label and a feature, but has only one column. Is its separator unusual?",
  renamedColumns: (p: { names: Names }) => `Renamed columns whose names were taken: ${listOf(p.names)}.`,
  noSuchColumn: (p: { option: string; asked: string | number; columns: Names }) =>
    `The option ${p.option} asks for ${show(p.asked)}, but the ${p.columns.length} columns are ${listOf(p.columns, 20)}.`,
  badFeatures: (_: { option: "features" }) =>
    "The option features must list at least one column, each once, and not the label.",
  optionNeedsTable: (p: { option: string }) =>
    `The option ${p.option} chooses columns of a table, but the file is in LIBSVM's format.`,
  columnLeftOut: (p: { column: string; reason: LeftOutReason }) =>
    `Left out column ${show(p.column)}, which ${LEFT_OUT[p.reason]}.`,
  noFeatures: (p: { leftOut: Names; option: "features" }) =>
    "No column is left to learn from; list some in features." +
    (p.leftOut.length > 0 ? ` These seem to be of no use: ${listOf(p.leftOut)}.` : ""),
  emptyColumn: (p: { column: string }) => `Column ${show(p.column)} has no values.`,
  unitRemoved: (p: { column: string; unit: string }) =>
    `Column ${show(p.column)} was read as numbers, without the unit ${show(p.unit)}.`,
  similarValues: (p: { column: string; first: string; second: string }) =>
    `Column ${show(p.column)} has both ${show(p.first)} and ${show(p.second)}, which were kept apart.`,
  markerIsCategory: (p: { column: string; markers: Names; option: "missingValues" }) =>
    `Column ${show(p.column)} has ${listOf(p.markers)} as often as its other values, so that is a category. ` +
    "If it marks a missing value, list it in missingValues.",
  oneHot: (p: { column: string; categories: Names }) =>
    `Column ${show(p.column)} is one-hot encoded: ${listOf(p.categories)}.`,
  filled: (p: Lines & { column: string; fill: string | number }) =>
    `Column ${show(p.column)} is missing in ${rowsAt(p.lines)}: filled with ${show(p.fill)}.`,
  droppedRows: (p: Lines) => `Dropped ${rowsAt(p.lines)} with missing values.`,
  noCompleteRow: (p: { lacking: "label" | "values" }) =>
    `Every row has ${p.lacking === "label" ? "no label" : "missing values"}.`,

  // Labels
  noLabelFound: (p: { columns: Names; option: "label" }) =>
    `No column looks like a label. Choose one of ${listOf(p.columns, 20)} with the option label.`,
  labelGuessed: (p: { column: string; candidates: Names; option: "label" }) =>
    `Guessed that the label is ${show(p.column)}; set label to choose.` +
    (p.candidates.length > 0 ? ` The candidates are ${listOf(p.candidates, 20)}.` : ""),
  labelOfMeasurements: (p: { column: string }) =>
    `The label ${show(p.column)} holds measurements: this looks like regression. If it is, set task to "regression".`,
  labelsCollide: (p: CellAt & { other: string }) =>
    `${cellAt(p)} and ${show(p.other)} are different labels, but the same number, and the first file's labels are numbers.`,
  unlabelledRows: (p: Lines & { markers: Names; option: "missingValues" }) =>
    `Dropped ${rowsAt(p.lines)} with no label.` +
    (p.markers.length > 0 ? ` If ${listOf(p.markers)} is a class, set missingValues to a list without it.` : ""),
  unknownClass: (p: { option: "positive" | "negative"; asked: string; classes: Names }) =>
    `The option ${p.option} asks for ${show(p.asked)}, but the classes to choose from are ${listOf(p.classes, 20)}.`,
  otherClasses: (p: Lines & { positive: string; negative: string }) =>
    `Dropped ${rowsAt(p.lines)} of classes other than ${show(p.positive)} and ${show(p.negative)}.`,

  // A second file
  otherKind: (p: { file: "table" | "sparse"; option: "schema" }) =>
    p.file === "table"
      ? "The option schema describes LIBSVM's format, but the file is a table."
      : "The option schema describes a table, but the file is in LIBSVM's format.",
  absentColumns: (p: { column: string; absent: Names; columns: Names }) =>
    `The file lacks the column ${listOf(p.absent)}. It has ${listOf(p.columns, 20)}.`,
  otherWidth: (p: { columns: number; needed: number }) =>
    `The file has ${p.columns} columns, but the schema needs ${p.needed}, or one fewer with no label.`,
  twoReadings: (p: { first: Names; second: Names }) =>
    `The file's columns may be (${listOf(p.first, 20)}) or (${listOf(p.second, 20)}). ` +
    "Give both files a header, or give this one all the columns of the first.",
  columnsAssumed: (p: { columns: Names }) => `Took the columns to be ${listOf(p.columns, 20)}.`,
  respelled: (p: { column: string; found: Names; known: Names }) =>
    `Column ${show(p.column)} has ${listOf(p.found)}, read as ${listOf(p.known)}.`,
  newCategories: (p: { column: string; categories: Names }) =>
    `Column ${show(p.column)} has new categories, encoded as all zeros: ${listOf(p.categories)}.`,
};

/** The first few items, with strings in quotes. */
function listOf(items: readonly (string | number)[], most = 5): string {
  const shown = items.slice(0, most).map(show).join(", ");
  return items.length > most ? `${shown} and ${grouped(items.length - most)} more` : shown;
}

/** "1 row (line 7)", or "2 rows (lines 7, 9)". */
function rowsAt(lines: readonly number[]): string {
  const plural = lines.length > 1 ? "s" : "";
  return `${grouped(lines.length)} row${plural} (line${plural} ${listOf(lines)})`;
}

function cellAt({ line, column, cell }: CellAt): string {
  return `Line ${line}, column ${show(column)}: ${show(cell)}`;
}
