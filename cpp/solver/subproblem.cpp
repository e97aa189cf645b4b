#include "solver/subproblem.hpp"

#include <utility>

#include "base/sort.hpp"

namespace softmargin {

Task<double> Subproblem::load(const Dual& dual, std::vector<Index> chosen, double bias, Budget& budget) {
  places = std::move(chosen);
  const Index count = length(places);
  const std::vector<Index> earlier_rows = std::exchange(rows, {});
  variables.clear();
  gradient.assign(round_up(count, kPadding), 0);
  for (const Index place : places) {
    gradient[variables.size()] = (dual.variables[place].target - bias) - dual.sums[place];
    variables.push_back(dual.variables[place]);
    rows.push_back(dual.rows[place]);
  }
  if (rows == earlier_rows) co_return 0;

  stride_ = gradient.size() | kPadding;  // Never a power of two, whose columns would share a few cache lines.
  kernel_.resize(std::max(kernel_.size(), count * stride_));
  co_await dual.gram->block(dual.groups, places, kernel_.data(), stride_, budget);
  co_return dual.gram->block_cost(dual.is_cached(), count);
}

std::vector<Index> Subproblem::free_by_magnitude() const {
  std::vector<Index> free = first_numbers(size());
  std::erase_if(free, [&](Index a) { return !variables[a].is_free(); });
  sort_by(free, [&](Index a, Index b) { return variables[a].magnitude <=> variables[b].magnitude; });
  return free;
}

std::vector<Change> Subproblem::changes(const Dual& dual) const {
  std::vector<Change> changed;
  for (Index a = 0; a < size(); ++a) {
    if (variables[a].beta != dual.variables[places[a]].beta) changed.push_back({places[a], variables[a].beta});
  }
  return changed;
}

}  // namespace softmargin
