import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

const HALF_AN_HOUR = 1_800_000;

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["tests/soak/*.soak.ts"],
    fileParallelism: false,
    reporters: "verbose",
    testTimeout: HALF_AN_HOUR,
    hookTimeout: HALF_AN_HOUR,
  },
});
