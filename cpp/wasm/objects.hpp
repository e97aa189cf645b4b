// JavaScript holds a C++ object by its address, and objects.js gives it the look of a class. Embind's `class_` would do
// the same, but its inheritance, smart pointers and finalizers add 3 KB to the download and slow every start.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <utility>

namespace softmargin::wasm {

using Address = std::uintptr_t;

/// A new object, which lives until `destroy`.
template <class Object, class... Arguments>
Address create(Arguments... arguments) {  // NOLINT(performance-unnecessary-value-param): some are moved.
  return std::bit_cast<Address>(new Object(std::move(arguments)...));
}

/// `method` is a member, or a function that takes the object first.
template <class Object, auto method, class... Arguments>
auto call(Address object, Arguments... arguments) {
  return std::invoke(method, *std::bit_cast<Object*>(object), arguments...);
}

template <class Object>
void destroy(Address object) {
  delete std::bit_cast<Object*>(object);
}

}  // namespace softmargin::wasm
