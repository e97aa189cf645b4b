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
