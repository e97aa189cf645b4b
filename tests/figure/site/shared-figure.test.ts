import fc from "fast-check";
import { expect, test } from "vitest";
import type { Figure } from "../../../web/figure/state/figure.js";
import { sharedFigure } from "../../../web/site/share/shared-figure.js";
import { dataText, lacksSharedData } from "../../api/support/shared-data.js";
import { HOUSES } from "../../browser/support/tables.js";
import { started } from "../support.js";

/** It has gaps, uneven columns, three classes, and a town and a class that look like other things. */
const table = (rows: number, from = 0): string =>
  [
    'name,town,income,"age, years",zip,member,grade',
    ...Array.from({ length: rows }, (_, at) => {
      const row = at + from;
      const town = row === 0 ? "Onlyhere" : row === 40 ? "Onlytest" : ["#1", "1,5", 'a "b"', ""][(row * 3) % 4];
      const [income, age] = [1000.125 * ((row * 7) % 11), row % 5 ? 20.125 + ((row * 3) % 13) : ""];
      const grade = ["10", "9", "x"][row % 3];
      return [
        `Secret ${row}`,
        `"${town.replaceAll('"', '""')}"`,
        income,
        age,
        100 + (row % 2),
        row % 4 < 2,
        grade,
      ].join();
    }),
  ].join("\n");

/** Shares a figure, opens what was sent, and checks that both have the same f at each row. */
async function expectSameFit(attributes: Record<string, string>) {
  const first = await started(attributes);
  const shared = await sharedFigure(first);
  const second = await started(shared.state);
  expect([first.data.failure, second.data.failure]).toEqual([undefined, undefined]);
  const values = ({ fit, dataset }: Figure) =>
    [dataset!.X, dataset!.test?.X].flatMap((X) => (X ? [...fit!.decide(X)] : []));
  expect(values(second)).toEqual(values(first).map((value) => expect.closeTo(value, 4)));
  expect(second.dataset!.test?.classOf).toEqual(first.dataset!.test?.classOf);
  for (const figure of [first, second]) figure.stop();
  return {
    ...shared,
    sent: JSON.stringify(shared.state),
    names: [first, second].map((it) => it.dataset!.featureNames),
  };
}

test("a table gives the same fit whatever is chosen, and nothing that is out of use goes with it", async () => {
  const choices = fc.record({
    features: fc.subarray(["town", "income", "age, years", "zip", "member"], { minLength: 1 }),
    removed: fc.subarray([0, 1, 2, 3, 4]),
    classes: fc.constantFrom({}, { positive: "x" }, { positive: "9", negative: "10" }),
    model: fc.constantFrom({}, { scale: "minmax", gamma: "auto" }, { kernel: "poly", scale: "standard" }),
    missing: fc.constantFrom("fill", "drop"),
  });
  const property = fc.asyncProperty(choices, async ({ features, removed, classes, model, missing }) => {
    const edits = [...removed.map((id) => `${id}:x`), "7:0 8:0 9:1 10:c2 11:c0"].join(" ");
    const { sent, contents } = await expectSameFit({
      ...{ data: table(36), "test-data": table(9, 40), label: "grade", categorical: "zip", missing, edits },
      ...{ features: JSON.stringify(features), ...classes, ...model },
    });
    expect(sent).not.toContain("Secret");
    for (const name of ["town", "income", "zip", "member"]) expect(sent.includes(name)).toBe(features.includes(name));
    if (removed.includes(0) && missing === "fill") expect(sent).not.toContain("Onlyhere");
    expect(contents!.columns.at(-1)).toBe("grade");
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ["a plane with moved and added points", { data: "x,y,c\n0,0,a\n1,0,a\n2,2,b\n3,1,b", edits: "0:0,-1,0.5 9:1,4,4" }],
  [
    'a category "NA" that has become rare',
    { data: "region,x,c\nNA,1,a\nNA,2,b\nEU,4,a\nEU,3,b\nAS,9,a\nAS,6,b", edits: "0:x" },
  ],
  [
    "categories that look like a sum and a comment once they come first",
    { data: "id,x,kind,c\nr1,1,Total,a\nr2,2,#1,b\nr3,4,low,a\nr4,3,low,b\nr5,9,high,a", features: "kind,x" },
  ],
  ["a table with no header", { data: "1;0,5;a\n2;0,25;a\n3;2,5;b\n7;1,5;b" }],
  ["arrays", { data: '{"X":[[0,1,2],[1,1,0],[3,0,1],[2,2,2]],"y":[1,2,3,3]}', positive: "3", edits: "2:0" }],
  ["LIBSVM's format", { data: "1 1:1 4:2\n1 2:1\n-1 3:1 4:-1\n-1 1:-2\n1 9:1", edits: "4:x" }],
  [
    "LIBSVM's format from index 0",
    { data: "1 0:1 4:2\n1 2:1\n2 3:1 4:-1\n3 1:-2\n1 1:1", edits: "0:x 4:0", positive: "1" },
  ],
  ["some features of LIBSVM's format", { data: "1 1:1 4:2\n1 2:1\n-1 3:1 4:-1\n-1 1:-2", features: "x1,x4" }],
  ["a generated set with a test file", { dataset: "moons", "test-data": '{"X":[[0,1],[1,0]],"y":[1,-1]}' }],
])("%s gives the same fit", async (_, attributes) => {
  const { names } = await expectSameFit(attributes);
  expect(names[1]).toEqual(names[0]);
});

test.skipIf(lacksSharedData("sharing titanic.csv"))("titanic.csv gives the same fit with no name", async () => {
  const { sent } = await expectSameFit({ data: dataText("csv/titanic.csv"), edits: "0-99:x" });
  expect(sent).toContain("Pclass,Sex,Age,");
  expect(sent).not.toMatch(/Mrs?\./);
});

test("rows are numbered anew, and a pin goes only if it needs no other rows", async () => {
  const attributes = { data: table(12), label: "grade", edits: "0-1:x", point: "5", highlight: "1 2" };
  const kept = await sharedFigure(await started({ ...attributes, pin: "c=5&edits=0-1:x" }));
  expect(kept).toMatchObject({
    state: { point: "3", highlight: "0", pin: "c=5" },
    contents: { rows: 10, lacksPin: false },
  });
  const dropped = await sharedFigure(await started({ ...attributes, pin: "c=5&edits=" }));
  expect([dropped.state["pin"], dropped.contents!.lacksPin]).toEqual([undefined, true]);
});

test("a built-in set goes by its name", async () => {
  const state = { dataset: "iris", edits: "3:x" };
  expect(await sharedFigure(await started(state))).toEqual({ state });
});

test.each<Record<string, string>>([
  { task: "regression", label: "price", edits: "0-5:x", "test-split": "0.25" },
  { task: "regression", label: "price", features: "area", edits: "3:1,70,5e5" },
  { task: "one-class", label: "sold", nu: "0.3" },
  { task: "one-class", features: "area" },
  { label: "sold", positive: "no", "class-weight": "no:3", "test-split": "0.25" },
])("a shared figure of %o has the same fit", async (attributes) => {
  await expectSameFit({ data: HOUSES, ...attributes });
});

test("a shared one-class figure holds no label", async () => {
  const { state, contents } = await sharedFigure(await started({ data: HOUSES, task: "one-class", label: "sold" }));
  expect([contents!.columns, /sold|yes/.test(JSON.stringify(state))]).toEqual([["area", "rooms", "price"], false]);
});
