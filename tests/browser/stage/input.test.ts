import { describe, expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { Mirror } from "./support.js";

const openTab = useBrowser();
const near = (value: number) => expect.closeTo(value, 1);

async function expectCardClearOf(mirror: Mirror, x: number, y: number): Promise<void> {
  const [pointX, pointY] = await mirror.at(x, y);
  const card = (await mirror.element.locator(".point-card").boundingBox())!;
  const gaps = [card.x - pointX, pointX - card.x - card.width, card.y - pointY, pointY - card.y - card.height];
  expect(Math.max(...gaps)).toBeGreaterThan(10);
}

describe("the mouse", () => {
  test("brings up a point's card without painting the plot again, and a click chooses the point", async () => {
    const mirror = await Mirror.open(await openTab(), "");
    await mirror.element.locator(".plot canvas").evaluate((canvas: HTMLCanvasElement) => {
      canvas.getContext("2d")!.clearRect = () => canvas.setAttribute("data-painted", "");
    });
    await mirror.page.mouse.move(...(await mirror.at(1, 0)));
    await mirror.settled();
    expect(await mirror.text(".point-card")).toMatch(/Row 4, class yes.*Free SV α = 0.5 C = 10 y·f = 1 ξ = 0/);
    expect(await mirror.element.locator("[data-painted]").count()).toBe(0);

    await mirror.clickAt(-3, 2);
    await mirror.page.mouse.move(0, 0);
    expect(await mirror.read(({ point }) => point)).toBe(1);
    expect(await mirror.text(".point-card")).toContain("Row 2");
    await mirror.clickAt(2, 1);
    expect([await mirror.text(".point-card"), await mirror.edits()]).toEqual(["", []]);
  });

  test("drags a point on a scaled slide, as one step to undo, and never out of view", async () => {
    const mirror = await Mirror.open(await openTab(), "", '<div style="transform: scale(0.6)">FIGURE</div>');
    const { mouse } = mirror.page;
    await mouse.move(...(await mirror.at(1, 0)));
    await mouse.down();
    await mouse.move(...(await mirror.at(2, 0)), { steps: 4 });
    await mirror.settled();
    expect(await mirror.edits()).toEqual([[3, 1, near(2), near(0)]]);
    expect(await mirror.read(({ edits }) => edits)).toMatch(/^3:1(,-?\d(\.\d{1,3})?){2}$/);
    // The gap is now 3 wide.
    expect(await mirror.read(({ model }) => model.solution.normW)).toEqual(near(2 / 3));
    await expectCardClearOf(mirror, 2, 0);
    await mouse.move(...(await mirror.at(2, 3)));
    await mouse.up();
    expect((await mirror.edits())[0][3]).toBeLessThan(2.3);
    await mirror.press("Control+z");
    expect(await mirror.edits()).toEqual([]);
    await mirror.press("Control+Shift+z");
    expect(await mirror.edits()).toHaveLength(1);
  });

  test("adds, relabels and deletes with the edit control, and changes nothing that is read-only", async () => {
    const mirror = await Mirror.open(await openTab(), 'controls="edit"');
    await mirror.clickAt(2, 1);
    await mirror.page.keyboard.down("Shift");
    await mirror.clickAt(-2, 1);
    await mirror.page.keyboard.up("Shift");
    expect(await mirror.text('[data-key="class"]')).toBe("yes (4) no (4)");
    expect(await mirror.inked("negative", [-2, 1], 4)).toBeGreaterThan(5);
    await mirror.clickAt(3, 2);
    await mirror.click("Relabel");
    await mirror.press("Control+z");
    expect(await mirror.edits()).toHaveLength(2);
    await mirror.click("Relabel");
    await mirror.clickAt(-3, -2);
    await mirror.click("Delete");
    const edits = await mirror.edits();
    expect(edits).toEqual([
      [2, NaN],
      [4, 0],
      [6, 1, near(2), near(1)],
      [7, 0, near(-2), near(1)],
    ]);

    await mirror.set({ readonly: "" });
    await mirror.clickAt(0, -1);
    await mirror.page.mouse.move(...(await mirror.at(1, 0)));
    await mirror.page.mouse.down();
    await mirror.page.mouse.move(...(await mirror.at(1, 1)));
    await mirror.page.mouse.up();
    await mirror.press("Home", "Delete", "l", "a", "Shift+ArrowUp", "Control+z");
    expect(await mirror.edits()).toEqual(edits);
  });
});

test("the keyboard does it all, is told what happens, and keeps its keys from the page", async () => {
  const around = "<script>heard = []; onkeydown = ({ key }) => heard.push(key)</script>FIGURE";
  const mirror = await Mirror.open(await openTab(), 'controls="edit"', around);
  await mirror.plot.focus();
  await mirror.press("Home", "ArrowRight");
  expect(await mirror.text(".spoken")).toMatch(/^Row 4, class yes; \(1, 0\); Free SV; α = 0.5/);
  await mirror.press("Shift+ArrowRight", "Shift+ArrowRight");
  expect((await mirror.edits())[0][2]).toBeGreaterThan(1.05);
  await mirror.press("Control+z");
  expect(await mirror.edits()).toEqual([]);
  await mirror.press("PageDown", "Enter", "l");
  expect(await mirror.read(({ point, edits }) => [point, edits])).toEqual([4, "4:0"]);
  await mirror.press("Delete");
  expect(await mirror.text(".spoken")).toBe("Row 5 is deleted.");
  await mirror.press("Shift+A", "Escape", "q");
  expect(await mirror.edits()).toEqual([
    [4, NaN],
    [6, 0, near(0), near(0)],
  ]);
  const heard = await mirror.page.evaluate<string[]>("heard");
  expect(heard.filter((key) => key !== "Shift" && key !== "Control")).toEqual(["q"]);
});

test("on a small plot with no legend, a card leaves four fifths of the plot in sight, and its point", async () => {
  const mirror = await Mirror.open(await openTab({ viewport: { width: 360, height: 640 } }), 'legend="none"');
  for (const [x, y] of [
    [3, 2],
    [1, 0],
    [-3, -2],
  ]) {
    await mirror.clickAt(x, y);
    await expectCardClearOf(mirror, x, y);
    expect(await mirror.text(".point-card")).toMatch(/Row \d.*SV.*α = /);
    const card = (await mirror.element.locator(".point-card").boundingBox())!;
    expect(card.height).toBeLessThan((await mirror.plot.boundingBox())!.height / 5);
  }
});

test("among many points a finger that swipes scrolls the page, unless it is right on one, rests or goes sideways", async () => {
  const page = await openTab({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 1 });
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const mirror = await Mirror.open(page, "", 'FIGURE<div style="height: 2000px"></div>');
  const lattice = Array.from({ length: 99 }, (_, at) => [(at % 11) / 2 - 2.5, Math.floor(at / 11) / 2 - 2]);
  const rows = lattice.map(([x, y]) => `${x},${y},${x > 0 ? "yes" : "no"}`);
  await mirror.set({ data: (await mirror.element.getAttribute("data")) + rows.join("\n") });
  const stroke = async (from: [number, number], [dx, dy]: [number, number], restSeconds: number) => {
    const [[x, y], now] = [await mirror.at(...from), Date.now() / 1000];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp: now });
    for (const step of [1, 2, 3]) {
      const touchPoints = [{ x: x + step * dx, y: y + step * dy }];
      const timestamp = now + restSeconds + step / 100;
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints, timestamp });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await mirror.settled();
    return (await mirror.edits()).length;
  };

  expect(await stroke([-1.8, -0.8], [20, -5], 0)).toBe(1);
  expect(await stroke([2.2, -0.8], [0, -20], 0.4)).toBe(2);
  expect(await stroke([-1, -2], [0, -20], 0)).toBe(3);
  expect(await page.evaluate("scrollY")).toBe(0);
  expect(await stroke([0.7, -1.3], [0, -20], 0)).toBe(3);
  await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(0);
  expect(complaints).toEqual([]);
});

test("on a phone a finger drags a point, taps for its card, and elsewhere scrolls the page", async () => {
  const page = await openTab({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 1 });
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const mirror = await Mirror.open(page, 'controls="edit"', 'FIGURE<div style="height: 2000px"></div>');
  const touch = async (...path: [number, number][]) => {
    const pixels = await Promise.all(path.map((place) => mirror.at(...place)));
    for (const [at, [x, y]] of pixels.entries()) {
      await session.send("Input.dispatchTouchEvent", {
        type: at ? "touchMove" : "touchStart",
        touchPoints: [{ x, y }],
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await mirror.settled();
  };

  for (const [x, y] of [
    [-3, 2],
    [3, -2],
    [-1, 0],
  ]) {
    await touch([x, y]);
    await expectCardClearOf(mirror, x, y);
  }
  expect(await mirror.button("Delete").isVisible()).toBe(true);
  await touch([1, 0], [1, 0.7], [1, 1.5]);
  expect([await mirror.edits(), await page.evaluate("scrollY")]).toEqual([[[3, 1, near(1), near(1.5)]], 0]);
  await touch([0, -1.5], [0, -0.5], [0, 0.5], [0, 1.5]);
  await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(0);
  expect(await mirror.edits()).toHaveLength(1);
});
