#pragma once

#include <utility>

#include "qp/program.hpp"

namespace softmargin::qp {

/// A copy of a linear program, on rows in which some columns are narrower. Its Kβ has yet to be recomputed.
struct NarrowedProgram {
  NarrowedProgram(const Program& original, Matrix narrowed_rows)
      : rows(std::move(narrowed_rows)), gram(original.gram->shared_kernel(), rows, {}), program(original) {
    program.gram = &gram;
    for (Index n = 0; n < program.size(); ++n) program.variables[n].magnitude = gram.magnitude(program.row_of(n));
  }

  Matrix rows;
  Gram gram;
  Program program;
};

}  // namespace softmargin::qp
