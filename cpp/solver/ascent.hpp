#pragma once

#include <cstdint>
#include <vector>

#include "solver/conflict.hpp"
#include "solver/pacer.hpp"
#include "solver/shrinking.hpp"
#include "solver/spectator.hpp"

namespace softmargin {

/// How far a fit has come.
struct Progress {
  std::int64_t iterations = 0;
  double violation = 0;
};

/// When to stop.
struct Aim {
  double tolerance;
  /// Whether to go on below the tolerance, for as long as there are digits to gain.
  bool to_working_precision;
  std::int64_t max_iterations;
  double max_work = kInfinity;

  [[nodiscard]] double violation(double noise) const {
    return to_working_precision ? std::min({tolerance, 1e-9, 2 * noise}) : tolerance;
  }
};

enum class Ending : std::uint8_t { reached, stalled, interrupted };

/// Climbs the dual in rounds: choose a working set, improve it as a small dense problem, and pass the changes on to all
/// the other rows in one block. Blocks are what make kernel values cheap.
class Ascent {
 public:
  Ascent(Dual& dual, ConflictFinder& conflicts, Progress& progress, Budget& budget)
      : shrinking_(dual), conflicts_(conflicts), progress_(progress), budget_(budget) {}

  /// A spectator, if there is one, sees every step.
  Task<Ending> climb(Aim aim, Spectator* spectator);

  void favour_active_set() { pacer_.favour_active_set(); }

  /// All work so far, by a measure that depends on the input alone.
  [[nodiscard]] double work() const { return work_; }

  /// A guess at the work of one round of the active-set method.
  [[nodiscard]] double active_set_round_cost(const Dual& dual, const Survey& survey) const;

 private:
  Task<Round> play_round(Method method, const Survey& survey, const Aim& aim, Spectator* spectator);
  Task<> restore_level();

  Shrinking shrinking_;
  ConflictFinder& conflicts_;
  Progress& progress_;
  Budget& budget_;
  Subproblem subproblem_;
  Pacer pacer_;
  /// The places of the last working set that are still free.
  std::vector<Index> unsettled_;
  double work_ = 0;
};

}  // namespace softmargin
