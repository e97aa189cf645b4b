// A program has no maximum exactly when some direction d meets no bound, and has dᵀKd < 0, or Kd = 0 and pᵀd > 0.
// Rounding cannot tell such a direction from one that curves very slightly, so a suspect is believed only with a proof.
#pragma once

#include <optional>
#include <vector>

#include "qp/basis.hpp"

namespace softmargin::qp {

struct UnboundednessProof {
  /// The rows of the direction.
  std::vector<Index> rows;
  /// Whether dᵀKd < 0, so that the kernel is to blame and not the rows.
  bool is_indefinite = false;
};

/// It serves programs of one constraint, and proves nothing of others.
class UnboundednessProver {
 public:
  /// `exact_rows` are the rows before any rounded map that the kernel ignores. Null when no box is infinite.
  UnboundednessProver(const Gram& gram, const Matrix* exact_rows) : gram_(gram), exact_rows_(exact_rows) {}

  /// Looks for equal rows, one of which gains by rising without end as the other falls. A positive definite kernel has
  /// no other such direction.
  void examine_equal_rows(const Program& program);

  /// Tries to prove that the program has no end near this direction. A thorough try searches the whole subproblem.
  Job<> examine(const Subproblem& subproblem, const Direction& suspect, bool is_thorough, Budget& budget);

  /// Free variables that span only `rank` dimensions and far outnumber them are a sign of trouble, which the solver's
  /// own steps take very long to confirm in many dimensions. So this searches the subproblem at once.
  Job<> examine_surplus(const Subproblem& subproblem, Index rank, Budget& budget);

  /// Under an indefinite kernel, β may have run away in a direction that curves upward.
  void examine_point(const Program& program);

  [[nodiscard]] const std::optional<UnboundednessProof>& proof() const { return proof_; }

 private:
  /// Tries the suspect, and then the nearest ray from the start. Either may be empty.
  Job<> search(const Subproblem& subproblem, Direction suspect, Direction start, Budget& budget);
  Job<> try_direction(const Subproblem& subproblem, const Direction& suspect, Budget& budget);
  Job<bool> proves(const Subproblem& subproblem, const Direction& ray, Budget& budget);

  const Gram& gram_;
  const Matrix* exact_rows_;
  std::optional<UnboundednessProof> proof_;
  /// Failed proofs must not take for ever.
  double work_left_ = 1e9;
  unsigned surpluses_ = 0;
};

}  // namespace softmargin::qp
