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
