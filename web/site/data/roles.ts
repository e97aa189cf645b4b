/** Which of a reader's tables is for training, and which for testing. A table is a file, or a sheet of a workbook. */
import { SHEETS } from "./made-files.js";

const TRAINING_NAME = /train|訓練|训练/i;
const TEST_NAME = /(?<![a-z])(test|valid|hold.?out)|\.t$|測試|测试/i;

interface Roles {
  readonly data: File;
  readonly testData: File | undefined;
}

/** The roles among the tables of one file or of two. Those of each file come largest first. */
export function rolesAmong(files: readonly (readonly File[])[]): Roles {
  return files.length === 2 ? ofTwoFiles(files.map(([largest]) => largest)) : ofOneFile(files[0]);
}

/** Which table of a test file to test on. */
export function testTableAmong(tables: readonly File[]): File {
  return tables.find(isTestSheet) ?? tables[0];
}

/** The one for testing is named so, or else is the smaller. */
function ofTwoFiles(files: readonly File[]): Roles {
  const testsLast = (a: File, b: File): number => Number(TEST_NAME.test(a.name)) - Number(TEST_NAME.test(b.name));
  const [data, testData] = files.toSorted((a, b) => testsLast(a, b) || b.size - a.size);
  return { data, testData };
}

/** The sheets that are named for training and for testing, or else the largest alone. */
function ofOneFile(tables: readonly File[]): Roles {
  const data = tables.find((table) => TRAINING_NAME.test(sheetName(table)));
  if (!data) return { data: tables[0], testData: undefined };
  return { data, testData: tables.find((table) => table !== data && isTestSheet(table)) };
}

function isTestSheet(table: File): boolean {
  return TEST_NAME.test(sheetName(table));
}

function sheetName(table: File): string {
  return [...(SHEETS.get(table) ?? [])].find(([, sheet]) => sheet === table)?.[0] ?? "";
}
