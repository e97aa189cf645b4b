#include "model/calibration.hpp"

#include <utility>
#include <vector>

#include "base/random.hpp"

namespace softmargin {

namespace {

constexpr Index kFolds = 5;

/// The places that have weight, shuffled within each class. Dealing them out in turn gives stratified folds.
std::vector<Index> dealing_order(const Dual& dual, std::uint32_t seed) {
  Random random(seed);
  std::vector<Index> order;
  for (const double label : {-1.0, 1.0}) {
    const std::size_t first = order.size();
    for (Index n = 0; n < dual.size(); ++n) {
      const Variable& variable = dual.variables[n];
      if (variable.target == label && variable.lower < variable.upper) order.push_back(n);
    }
    random.shuffle(std::span(order).subspan(first));
  }
  return order;
}

}  // namespace

Task<Sigmoid> calibrate(const Dual& dual, std::span<const double> sample_weights, SolverOptions options,
                        std::uint32_t seed, Progress& progress, Budget& budget) {
  options.polish = Polish::never;
  options.exact_rows = nullptr;

  const std::vector<Index> order = dealing_order(dual, seed);
  std::vector<HeldOut> held_out;
  for (Index fold = 0; fold < std::min(kFolds, length(order)); ++fold) {
    Dual rest = dual;
    for (Index k = fold; k < length(order); k += kFolds)
      rest.variables[order[k]].lower = rest.variables[order[k]].upper = 0;
    const Answer answer = co_await solve(std::move(rest), options, progress, budget);
    for (Index k = fold; k < length(order); k += kFolds) {
      const Index n = order[k];
      const double label = dual.variables[n].target;
      held_out.push_back({label * answer.solution.margin[n], label > 0, sample_weights[dual.rows[n]]});
    }
  }
  co_return fit_sigmoid(held_out);
}

}  // namespace softmargin
