import { describe, expect, test } from "vitest";
import { useBrowser } from "./support/browser.js";
import { Site } from "./support/site.js";
import { MIRROR } from "./support/tables.js";

const openTab = useBrowser();

/** 6 ants, 4 bees and 2 cats, of which 5 are wild. Only the weight tells ants from bees. */
const ANIMALS = [
  "length,height,weight,wild,class",
  ...Array.from({ length: 12 }, (_, row) => {
    const animal = row < 6 ? "ant" : row < 10 ? "bee" : "cat";
    return [
      ((row * 7) % 12) + 0.5,
      ((row * 5) % 12) / 2,
      row < 6 ? row / 10 : 10 + row / 10,
      row % 5 < 2 && row < 11 ? "yes" : "no",
      animal,
    ].join();
  }),
].join("\n");

describe("choosing a problem from a table", () => {
  test("one class goes against the rest, or against one other", async () => {
    const site = await Site.visit(await openTab());
    await site.open("animals.csv", ANIMALS);
    expect([await site.selected("Positive class"), await site.selected("Against")]).toEqual(["ant", "the rest"]);
    expect(await site.classSizes()).toEqual([6, 6]);
    await site.select("Positive class", "bee");
    expect(await site.classSizes()).toEqual([4, 8]);
    await site.select("Against", "cat");
    expect(await site.classSizes()).toEqual([4, 2]);
    expect(await site.text(".summary")).toContain("6 of 12 rows");
    await site.select("Positive class", "cat");
    expect([await site.selected("Against"), await site.classSizes()]).toEqual(["bee", [2, 4]]);
  });

  test("the fit uses the two chosen columns, and says so", async () => {
    const site = await Site.visit(await openTab());
    await site.open("animals.csv", ANIMALS);
    await site.pick("Linear");
    expect(await site.text(".summary")).toMatch(/Trained on these two of its \d features only/);
    expect(await site.readout("Training errors")).toBeGreaterThan(0);
    await site.select("Vertical", "weight");
    expect(await site.readout("Training errors")).toBe(0);
    await site.select("Horizontal", "weight");
    expect(await site.selected("Vertical")).toBe("length");
  });

  test("another label column keeps the axes", async () => {
    const site = await Site.visit(await openTab());
    await site.open("animals.csv", ANIMALS);
    await site.select("Vertical", "weight");
    await site.select("Label column", "wild");
    expect([await site.selected("Label column"), await site.selected("Positive class")]).toEqual(["wild", "yes"]);
    expect([await site.selected("Vertical"), await site.classSizes()]).toEqual(["weight", [5, 7]]);
  });

  test("a label column that will not do is put back", async () => {
    const site = await Site.visit(await openTab());
    await site.open("farm.csv", "x,y,farm,class\n0,1,7,a\n1,3,7,a\n2,0,7,b\n3,2,7,b\n");
    await site.select("Label column", "farm");
    expect(await site.page.getByRole("alert").innerText()).toContain("farm");
    expect([await site.selected("Label column"), await site.classSizes()]).toEqual(["class", [2, 2]]);
  });

  test("a constant last column does not bar the choice of a label", async () => {
    const site = await Site.visit(await openTab());
    await site.open("batch.csv", "a,b,c,batch\n1.5,2,0,7\n2.5,3,1,7\n3.5,1,2,7\n");
    await site.select("Label column", "c");
    expect([await site.selected("Label column"), await site.classSizes()]).toEqual(["c", [1, 2]]);
  });

  test("a sparse file's absent features are 0, and nothing is scaled", async () => {
    const site = await Site.visit(await openTab());
    await site.open("sparse.txt", "-1 2:5\n-1 2:-5\n+1 1:20 2:5\n+1 1:20 2:-5\n");
    await site.pick("Linear");
    expect([await site.readout("‖w‖"), await site.readout("Bias b")]).toEqual([0.1, -1]);
  });
});

describe("opening a file", () => {
  test("works by a drop too, and the example is one click back", async () => {
    const site = await Site.visit(await openTab());
    const counts = await site.counts();
    const dataTransfer = await site.page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.csv"));
      return transfer;
    }, MIRROR);
    await site.plot.dispatchEvent("drop", { dataTransfer });
    await site.settled();
    expect(await site.text(".summary")).toContain("dropped.csv 6 rows");
    await site.page.getByRole("button", { name: "Back to the example" }).click();
    await site.settled();
    expect(await site.counts()).toEqual(counts);
  });

  test("a bad one gives its message and leaves the work as it was", async () => {
    const site = await Site.visit(await openTab());
    await site.open("mirror.csv", MIRROR);
    await site.plot.click({ position: { x: 40, y: 40 } });
    await site.settled();
    const before = await site.text("main");
    const bad: [string, string | Buffer, RegExp][] = [
      ["empty.csv", "", /empty|no rows/i],
      ["picture.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13]), /binary|image|text/i],
      ["narrow.csv", "x,class\n1.5,a\n2.5,a\n3.5,b\n4.5,b\n", /two feature columns/],
      ["typo.csv", "width,y,class\n1.5,2,a\n3.5,4,a\n5.x,6,b\n1.1,1,b\n2.2,3,b\n", /width/],
      ["alike.csv", "x,y,class\n1.5,2,a\n3.5,1,a\n", /class/],
      ["long.csv", `x,y,class\n${"1,2,a\n3,4,b\n".repeat(50_001)}`, /100,002 rows.*100,000/],
    ];
    for (const [name, contents, reason] of bad) {
      await site.open(name, contents);
      const message = await site.page.getByRole("alert").innerText();
      expect(message).toContain(name);
      expect(message.replace(name, "")).toMatch(reason);
      expect(await site.text("main")).toBe(before);
    }
    await site.page.getByRole("button", { name: "Dismiss" }).click();
    expect(await site.page.getByRole("alert").count()).toBe(0);
  });

  test("names and labels stay text, however long", async () => {
    const site = await Site.visit(await openTab({ viewport: { width: 360, height: 740 } }));
    const [column, label] = ["<em>x</em>", `<em>${"long".repeat(50)}</em>`];
    await site.open("<em>.csv", MIRROR.replace("x,y", `${column},__proto__`).replaceAll("yes", label));
    expect([await site.selected("Horizontal"), await site.selected("Vertical")]).toEqual([column, "__proto__"]);
    expect(await site.text("[data-class] .name")).toContain(label);
    expect(await site.page.locator("em").count()).toBe(0);
    expect((await site.overflow()).x).toBe(0);
  });
});
