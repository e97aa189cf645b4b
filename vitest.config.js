import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { softmargin: fileURLToPath(new URL("dist/index.js", import.meta.url)) } },
  test: {
    include: ["tests/**/*.test.ts"],
    // Node loads the built package itself, untransformed, as it does for a user.
    server: { deps: { external: [/\/dist\/index\.js$/] } },
    // These only catch a hang: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
