import { describe, expect, test } from "vitest";
import { dataText, lacksSharedData, sharedJson } from "../api/support/shared-data.js";
import { serve, SITE_ON_DISK, STRICT_POLICY, useBrowser } from "./support/browser.js";
import { Site } from "./support/site.js";
import { MIRROR } from "./support/tables.js";

const openTab = useBrowser();
const lacksDigits = lacksSharedData("the page's tests on features.train");

function published(id: string): Record<string, number> {
  return sharedJson<{ id: string; expect: Record<string, number> }[]>("published.json").find((it) => it.id === id)!
    .expect;
}

describe.each([
  ["over HTTP", async () => `${await serve()}/site/index.html`],
  ["from disk", async () => SITE_ON_DISK],
  ["where no worker may start", async () => `${await serve(STRICT_POLICY)}/site/index.html`],
])("the page %s", (_, address) => {
  test("shows the progress of a long fit over a faded plot, and gives it up for the next table", async () => {
    const site = await Site.visit(await openTab(), await address());
    await site.startLongFit();
    const opacity = () => site.page.locator("canvas").evaluate((canvas) => Number(getComputedStyle(canvas).opacity));
    await expect.poll(opacity, { timeout: 30_000 }).toBeLessThan(0.5);
    expect(await site.text(".status")).toBe("Training…");

    await site.open("mirror.csv", MIRROR);
    await site.pick("Linear");
    expect(await site.counts()).toEqual({ nonSv: 4, free: 2, bounded: 0 });
    expect(await site.readout("‖w‖")).toBe(1);
  });

  test.skipIf(lacksDigits)("trains digit 0 against the rest, and shows the three categories", async () => {
    const site = await Site.visit(await openTab(), await address());
    await site.open("features.train", dataText("course/features.train"));
    expect([await site.selected("Positive class"), await site.selected("Against")]).toEqual(["0", "the rest"]);
    const { nonSv, free, bounded } = await site.counts();
    expect(nonSv + free + bounded).toBe(7291);
    expect(Math.min(nonSv, free, bounded)).toBeGreaterThan(0);
    expect(await site.inked("bounded")).toBeGreaterThan(1000);
  });
});

test.skipIf(lacksDigits)("the page gives the course's published answers, and explains digit 8", async () => {
  const site = await Site.visit(await openTab());
  await site.type("C", "0.01");
  await site.pick("Polynomial");
  await site.open("features.train", dataText("course/features.train"));
  const { trainErrors, supportVectors } = published("digit-0-poly2");
  expect(Math.abs((await site.readout("Training errors")) - trainErrors)).toBeLessThanOrEqual(1);
  expect(Math.abs((await site.readout("Support vectors")) - supportVectors)).toBeLessThanOrEqual(1);

  await site.select("Positive class", "8");
  expect(await site.text(".explanation")).toContain("w is near 0");
});
