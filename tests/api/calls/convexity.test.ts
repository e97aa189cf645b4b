/** The table of kernels and the engine must agree on which kernels are positive semidefinite. */
import { train } from "softmargin";
import { expect, test } from "vitest";
import { isConvex, KERNEL_NAMES, kernelKind } from "../../../web/core/kernels.js";
import { clouds } from "./support.js";

const { X, y } = clouds({ rows: 60 });
const dot = (a: ArrayLike<number>, b: ArrayLike<number>) => a[0] * b[0] + a[1] * b[1];

test.each([...KERNEL_NAMES, dot])(
  "the engine takes a warm start just where the table calls %s convex",
  async (kernel) => {
    const rows = kernel === "precomputed" ? X.map((a) => X.map((b) => dot(a, b))) : X;
    for (const coef0 of [-1, 0, 1]) {
      const options = { kernel, coef0, gamma: 0.5 };
      const warmStart = await train(rows, y, options);
      const [warm, cold] = [
        await train(rows, y, { ...options, maxIter: 1, warmStart }),
        await train(rows, y, { ...options, maxIter: 1 }),
      ];
      expect(warm.solution.report.dual !== cold.solution.report.dual).toBe(
        isConvex({ kernel: kernelKind(kernel), coef0 }),
      );
    }
  },
);
