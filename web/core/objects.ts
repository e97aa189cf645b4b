/** Helpers for objects and maps, of any kind. */

/** The fields of a value that may be anything. Those that it lacks are undefined, also when it is no object. */
export function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  return Object(value) as Record<string, unknown>;
}

/** "Object", "Array", "Date" and so on. Unlike `instanceof`, it also knows a value from another realm. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * `{ ...base, ...more }`, for the objects that every call makes. In Node 20, a literal that starts with a spread gets a
 * new hidden class each time that a field is added to it, or it is frozen. Those outlive the call, and V8 answers a
 * stream of survivors by growing its space for new objects, by 30 MB.
 */
export function extended<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return Object.assign({}, base, more);
}

/** Adds methods to an object. As on a class instance they are not listed, so it logs, compares and clones as its data. */
export function withMethods<Data extends object, Methods extends object>(data: Data, methods: Methods): Data & Methods {
  for (const [name, value] of Object.entries<unknown>(methods as Record<string, unknown>))
    Object.defineProperty(data, name, { value });
  return data as Data & Methods;
}

/**
 * The map, or a new one in place of an empty one. Once a map is old, V8 makes each later table of it among the old
 * objects too, so one that every call adds to and deletes from leaves garbage that only a full collection frees.
 */
export function renewed<Key, Value>(map: Map<Key, Value>): Map<Key, Value> {
  return map.size > 0 ? map : new Map<Key, Value>();
}
