// Ends Emscripten's glue. Each function bound as `Class_method` becomes a method of that class: see objects.hpp.
for (const [name, call] of Object.entries(Module)) {
  const [className, method] = name.split("_");
  if (!method) continue;
  Module[className] ??= function (...args) {
    this.address = Module[`${className}_new`](...args);
  };
  Module[className].prototype[method] = function (...args) {
    return call(this.address, ...args);
  };
}
