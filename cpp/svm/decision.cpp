#include "svm/decision.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/kernel_matrix.hpp"

namespace softmargin {

namespace {

class Decider {
 public:
  Decider(const Predictor& predictor, const Matrix& rows, const DecisionCallback& take)
      : predictor_(predictor), rows_(rows), take_(take), all_rows_(indices_below(rows.rows())) {}

  std::optional<Failure> run() {
    if (predictor_.kernel->takes(KernelArgument::stored_value)) {
      from_stored_values();
    } else if (!predictor_.functions.front().weights.empty()) {
      from_weights();
    } else if (predictor_.functions.size() == 1) {
      from_one_expansion();
    } else {
      from_shared_support();
    }
    return failure_;
  }

 private:
  /// `sum(row, function)` leaves out the bias.
  void decide_each(RowList rows, const std::function<double(Index, const DecisionFunction&)>& sum) {
    std::vector<double> decisions(predictor_.functions.size());
    for (const Index row : rows) {
      std::ranges::transform(predictor_.functions, decisions.begin(),
                             [&](const DecisionFunction& function) { return sum(row, function) + function.bias; });
      if (!failure_ && !std::ranges::all_of(decisions, [](double value) { return std::isfinite(value); })) {
        failure_ = {Failure::Cause::kernel_overflow, {row}};
      }
      if (!failure_) take_(row, decisions);
    }
  }

  void from_weights() {
    decide_each(all_rows_, [&](Index r, const DecisionFunction& function) {
      const Row row = rows_.row(r);
      // Features past those of the model have no weight.
      std::size_t known = row.features.size();
      while (known > 0 && row.features[known - 1] >= length(function.weights)) --known;
      return Row{row.features.first(known), row.values.first(known)}.dot(function.weights);
    });
  }

  void from_stored_values() {
    decide_each(all_rows_, [&](Index r, const DecisionFunction& function) {
      const Row row = rows_.row(r);
      double sum = 0;
      for (Index s = 0; s < length(function.support); ++s)
        sum += function.coefficients[s] * row.at(function.support[s]);
      return sum;
    });
  }

  void from_one_expansion() {
    const DecisionFunction& only = predictor_.functions.front();
    std::vector<double> sums(all_rows_.size());
    Budget budget;
    const auto kernel = make_kernel_matrix(*predictor_.kernel, rows_, predictor_.support_vectors);
    budget.finish(kernel->accumulate(all_rows_, {only.support, only.coefficients}, sums, budget));
    if (const auto pair = kernel->failed_pair())
      failure_ = {Failure::Cause::kernel_not_finite, {(*pair)[0], (*pair)[1]}};
    decide_each(all_rows_, [&](Index r, const DecisionFunction& /*function*/) { return sums[r]; });
  }

  /// A support vector's kernel value is computed once, and serves all its pairs.
  void from_shared_support() {
    constexpr Index kBatch = KernelMatrix::kBatch;
    const std::vector<Index> vectors = indices_below(predictor_.support_vectors.rows());
    const ColumnBuffer values(kBatch, length(vectors));
    const auto kernel = make_kernel_matrix(*predictor_.kernel, predictor_.support_vectors, rows_);
    for (Index first = 0; first < rows_.rows() && !failure_; first += kBatch) {
      const RowList batch = slice<const Index>(all_rows_, first, kBatch);
      kernel->columns(vectors, batch, values.columns);
      if (const auto pair = kernel->failed_pair())
        failure_ = {Failure::Cause::kernel_not_finite, {(*pair)[1], (*pair)[0]}};
      decide_each(batch, [&](Index r, const DecisionFunction& function) {
        return Row{function.support, function.coefficients}.dot({values.columns[r - first], vectors.size()});
      });
    }
  }

  const Predictor& predictor_;
  const Matrix& rows_;
  const DecisionCallback& take_;
  std::vector<Index> all_rows_;
  std::optional<Failure> failure_;
};

}  // namespace

std::optional<Failure> decide(const Predictor& predictor, const Matrix& rows, const DecisionCallback& take) {
  return Decider(predictor, rows, take).run();
}

}  // namespace softmargin
