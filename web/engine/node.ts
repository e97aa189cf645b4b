/** Node's `process`, if there is one. It has `getBuiltinModule` from 20.16. */
export const { process: nodeProcess } = globalThis as {
  process?: { versions?: { node?: string }; getBuiltinModule?: (id: string) => unknown };
};
