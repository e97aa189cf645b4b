/** Scripts that use the installed package in Node. */

/** The widest margin between 0 and 2 has f(x) = x − 1, so this prints 2. */
export const fitAndPrint = (workers: number) => `
  const model = await train([[0], [2]], ["no", "yes"], { kernel: "linear", C: 10, workers: ${workers} });
  console.log(model.decisionFunction([[3]])[0]);`;

/** A module that mixes the two copies of the library, in both directions, and then prints "agreed". */
export const REQUIRED_AND_IMPORTED = `
  import { deepStrictEqual, notEqual, ok, rejects } from "node:assert/strict";
  import { createRequire } from "node:module";
  import * as imported from "softmargin";
  const required = createRequire(import.meta.url)("softmargin");
  deepStrictEqual(Object.keys(required).sort(), Object.keys(imported));
  notEqual(required.train, imported.train);

  const X = Array.from({ length: 60 }, (_, row) => [Math.sin(row), Math.cos(row * row)]);
  const y = X.map(([a, b]) => a * b > 0);
  for (const [one, other] of [[imported, required], [required, imported]]) {
    await rejects(one.train([], []), (error) => error instanceof other.SvmError);
    const model = await one.train(X, y, { workers: 1 });
    deepStrictEqual(await other.train(X, y, { workers: 1 }), model);
    deepStrictEqual(await other.train(X, y, { C: 2, warmStart: model }), await one.train(X, y, { C: 2, warmStart: model }));
    deepStrictEqual((await other.loadModel(model.toJSON())).decisionFunction(X), model.decisionFunction(X));

    class Own extends one.SvmError { name = "Own"; }
    ok(new Own("TOO_LARGE", "") instanceof one.SvmError);
    ok(!(new other.SvmError("TOO_LARGE", "") instanceof Own));
    for (const value of [null, "SvmError", { name: "SvmError" }, new Error()]) ok(!(value instanceof one.SvmError));
  }
  console.log("agreed");`;
