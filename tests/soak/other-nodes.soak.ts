/** The installed package on an early Node 20 and on a later Node, both from conda-forge. */
import { describe, expect, test } from "vitest";
import { condaProgram, requireCondaEnvironment } from "../../scripts/setup/conda.mjs";
import { nodeTool } from "../../scripts/support/programs.mjs";
import { JEST_TESTS } from "../package/support/jest-tests.js";
import { REQUIRED_AND_IMPORTED } from "../package/support/node-scripts.js";
import { useInstalledPackage } from "../package/support/project.js";

const project = useInstalledPackage();

describe.each(["20.1", "24"])("Node %s", (version) => {
  const node = async (...words: string[]) =>
    project.run(condaProgram(await requireCondaEnvironment([`nodejs=${version}`]), "node"), ...words);

  test("imports and requires it", async () => {
    expect(await node("--version")).toContain(`v${version}.`);
    expect(await node(project.write("both.mjs", REQUIRED_AND_IMPORTED))).toBe("agreed\n");
  });

  test("runs it in Jest with jsdom", async () => {
    project.write("package.json", "{}");
    project.write("user.test.js", JEST_TESTS);
    const [, ...jest] = nodeTool(
      "jest/bin/jest.js",
      "--env=jsdom",
      "--json",
      "--no-watchman",
      "--cacheDirectory=.cache",
    );
    expect(JSON.parse(await node(...jest))).toMatchObject({ numPassedTests: 8, numTotalTests: 8 });
  });
});
