// Embind registers strings and 64-bit integers whether or not they ever cross, and none does. Linked after Embind, this
// library takes the place of their converters, and of the code that looks up a type's name for an error message.
addToLibrary({
  _embind_register_bigint: (_type, _name, _size, _lowest, _highest) => {},
  _embind_register_bigint__deps: [],
  _embind_register_std_string: (_type, _name) => {},
  _embind_register_std_string__deps: [],
  _embind_register_std_wstring: (_type, _size, _name) => {},
  _embind_register_std_wstring__deps: [],
  $getTypeName: (type) => type,
  $getTypeName__deps: [],
});

// Nor is any function overloaded, so each simply takes its name. One with an unbound type still throws when called.
addToLibrary({
  $exposePublicSymbol: (name, value) => {
    Module[name] = value;
  },
  $exposePublicSymbol__deps: [],
  $replacePublicSymbol: (name, value) => {
    Module[name] = value;
  },
  $replacePublicSymbol__deps: [],
  $throwUnboundTypeError: (message) => throwBindingError(message),
  $throwUnboundTypeError__deps: ["$throwBindingError"],
});
