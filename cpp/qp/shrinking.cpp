#include "qp/shrinking.hpp"

#include <cmath>
#include <utility>

#include "qp/change_expansion.hpp"
#include "qp/working_set.hpp"

namespace softmargin::qp {

Index Shrinking::Level::moved_count() const {
  Index moved = 0;
  for (Index n = 0; n < program.size(); ++n)
    moved += program.variables[n].beta != parent.variables[indices[n]].beta ? 1 : 0;
  return moved;
}

double Shrinking::Level::restore_cost() const {
  constexpr double kBookkeeping = 20;
  return kBookkeeping * parent.size() +
         program.gram->accumulate_cost(false, length(parent.rows) - length(rows), moved_count(), program.precision);
}

std::vector<Change> Shrinking::in_whole(std::vector<Change> changes) const {
  for (Index level = length(levels_) - 1; level >= 0; --level) {
    for (Change& change : changes) change.index = levels_[level]->indices[change.index];
  }
  return changes;
}

bool Shrinking::shrink(const KktState& kkt, double work) {
  constexpr Index kSmallEnough = 400;
  constexpr double kMostKept = 0.6;
  Program& program = active();
  const Index rows = length(program.rows);
  // A cached column costs so little to read that the whole of it is cheaper than a part computed afresh.
  const bool cache_suffices = program.is_cached() && program.gram->has_room_for(rows, kkt.free_count);
  if (rows <= kSmallEnough || cache_suffices) return false;

  std::vector<Index> kept = free_or_violating(program, kkt);
  double enough = 0;
  if (length(kept) > kMostKept * rows) {
    constexpr Index kLeastSample = 768;
    const Index sample = program.size() / 4;
    if (program.is_cached() || sample < kLeastSample || kkt.free_count + sample > kMostKept * rows) return false;
    kept = choose_working_set(program, kkt, program.free_variables(), sample, ViolatorChoice::sample);
    enough = kkt.violation / 2;
  }
  if (kept.empty()) return false;
  levels_.push_back(std::make_unique<Level>(program, std::move(kept), work, enough));
  return true;
}

bool Shrinking::is_restore_due(const KktState& kkt, double work) const {
  constexpr double kWorkPerRestore = 4;
  if (affordable_moves() <= 0) return true;
  const Level& level = *levels_.back();
  return kkt.violation < level.enough || work - level.work_at_start > kWorkPerRestore * level.restore_cost();
}

double Shrinking::affordable_moves() const {
  const double work = budget_.work_before_stop();
  // The linear kernel passes on any number of changes at about the cost of one.
  if (std::isinf(work) || whole_.gram->kernel().properties.is_linear) return kInfinity;
  double moves = work / 2 / whole_.gram->accumulate_cost(false, length(whole_.rows), 1, whole_.precision);
  for (const auto& level : levels_) moves -= level->moved_count();
  return moves;
}

Job<double> Shrinking::restore() {
  const std::unique_ptr<Level> level = std::move(levels_.back());
  levels_.pop_back();
  const double work = level->restore_cost();
  Program& parent = level->parent;
  const Program& child = level->program;

  ChangeExpansion changes(*parent.gram);
  for (const auto [n, beta] : level->changes())
    changes.add(parent.row_of(n), std::exchange(parent.variables[n].beta, beta), beta);
  parent.path_length += child.path_length;

  std::vector<Index> left_out;
  for (Index position = 0, next = 0; position < length(parent.rows); ++position) {
    if (next < length(child.rows) && level->positions[next] == position) {
      parent.k_beta[position] = child.k_beta[next++];
    } else {
      left_out.push_back(position);
    }
  }
  const std::vector<Index> left_out_rows = gather(parent.rows, left_out);
  const CacheGroup group{.rows = left_out_rows};
  std::vector<double> catch_up(left_out.size());
  co_await parent.gram->accumulate({&group, 1}, changes.expansion(), catch_up, budget_, parent.precision);
  for (Index k = 0; k < length(left_out); ++k) parent.k_beta[left_out[k]] += catch_up[k];
  co_return work;
}

}  // namespace softmargin::qp
