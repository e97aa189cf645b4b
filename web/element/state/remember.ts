/** A function that gives its last result again while its arguments stay the same objects and values. */
export function remember<Inputs extends readonly unknown[], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  let last: { readonly inputs: Inputs; readonly value: Value } | undefined;
  return (...inputs) => {
    if (!last?.inputs.every((input, at) => Object.is(input, inputs[at]))) last = { inputs, value: compute(...inputs) };
    return last.value;
  };
}

/** A function that works its result out once for each object, and keeps it for as long as that object lives. */
export function oncePer<Key extends object, Value extends object>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
