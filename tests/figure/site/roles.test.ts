import { expect, test } from "vitest";
import { SHEETS } from "../../../web/site/data/made-files.js";
import { rolesAmong, testTableAmong } from "../../../web/site/data/roles.js";

const file = (name: string, size = 1) => new File(["x".repeat(size)], name);
const namesOf = ({ data, testData }: ReturnType<typeof rolesAmong>) => [data.name, testData?.name];

/** The sheets of a workbook, given largest first. */
function sheets(...names: string[]): File[] {
  const files = new Map(names.map((name) => [name, file(name)]));
  for (const sheet of files.values()) SHEETS.set(sheet, files);
  return [...files.values()];
}

test.each([
  [file("a9a", 1), file("a9a.t", 9)],
  [file("rows.csv", 1), file("rows_Hold-out.csv", 9)],
  [file("latest.csv", 9), file("more.csv", 1)],
])("of two files, the one for testing is named so or else is the smaller (%#)", (training, testing) => {
  expect(namesOf(rolesAmong([[training], [testing]]))).toEqual([training.name, testing.name]);
  expect(namesOf(rolesAmong([[testing], [training]]))).toEqual([training.name, testing.name]);
});

test("a workbook gives the sheets that are named for training and testing, or else its largest alone", () => {
  expect(namesOf(rolesAmong([sheets("All", "Test", "Training")]))).toEqual(["Training", "Test"]);
  expect(namesOf(rolesAmong([sheets("All", "Test")]))).toEqual(["All", undefined]);
  expect(testTableAmong(sheets("All", "測試")).name).toBe("測試");
});
