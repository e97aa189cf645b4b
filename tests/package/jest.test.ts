/** Jest with jsdom runs CommonJS in a realm of its own, without most of Node's globals or a browser's. */
import { expect, test } from "vitest";
import { nodeTool } from "../../scripts/support/programs.mjs";
import { JEST_TESTS } from "./support/jest-tests.js";
import { useInstalledPackage } from "./support/project.js";

const project = useInstalledPackage();

test("a user's tests pass in Jest with jsdom and no configuration", async () => {
  project.write("package.json", "{}");
  project.write("user.test.js", JEST_TESTS);
  const jest = nodeTool("jest/bin/jest.js", "--env=jsdom", "--json", "--no-watchman", "--cacheDirectory=.cache");
  expect(JSON.parse(await project.run(...jest))).toMatchObject({ numPassedTests: 8, numTotalTests: 8 });
});
