#pragma once

#include <vector>

#include "qp/program.hpp"

namespace softmargin::qp {

/// A program in some of the variables of a larger one. The others stay where they are.
struct Restriction {
  /// `kept` ascends.
  Restriction(Program& larger, std::vector<Index> kept);

  /// The variables that have moved, by their indices in the parent.
  [[nodiscard]] std::vector<Change> changes() const;

  Program& parent;
  /// Where its variables and its rows are in the parent.
  std::vector<Index> indices;
  std::vector<Index> positions;
  std::vector<Index> rows;
  Program program;
};

}  // namespace softmargin::qp
