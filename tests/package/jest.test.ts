/** Jest with jsdom runs CommonJS in a realm of its own, without most of Node's globals or a browser's. */
import { test } from "vitest";
import { expectJestToPass } from "./support/jest-tests.js";
import { useInstalledPackage } from "./support/project.js";

const project = useInstalledPackage();

test("a user's tests pass in Jest with jsdom and no configuration", () => expectJestToPass(project));
