#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "svm/fit.hpp"

namespace softmargin::test {

using Table = std::vector<std::vector<double>>;

/// In [−1, 1).
inline double uniform(Random& random) { return static_cast<double>(random.next() >> 11) * 0x1p-52 - 1; }

inline Matrix dense(const Table& table) {
  std::vector<double> values;
  for (const auto& row : table) values.insert(values.end(), row.begin(), row.end());
  return Matrix::dense(length(table), length(table.front()), std::move(values));
}

/// `fill` is the fraction of values that are not 0.
inline Table random_table(Random& random, Index rows, Index cols, double fill = 1, bool only_ones = false) {
  Table table(rows, std::vector<double>(cols));
  for (auto& row : table) {
    for (double& value : row) {
      if (std::abs(uniform(random)) <= fill) value = only_ones ? 1 : uniform(random);
    }
  }
  return table;
}

/// Straight from the definitions.
inline double plain_kernel(const KernelParameters& kernel, const std::vector<double>& x, const std::vector<double>& z) {
  double dot = 0;
  double distance = 0;
  for (std::size_t k = 0; k < x.size(); ++k) {
    dot += x[k] * z[k];
    distance += square(x[k] - z[k]);
  }
  if (kernel.name == "rbf") return std::exp(-kernel.gamma * distance);
  if (kernel.name == "exponential") return std::exp(-kernel.gamma * std::sqrt(distance));
  if (kernel.name == "poly") return std::pow(kernel.gamma * dot + kernel.coef0, kernel.degree);
  return kernel.name == "sigmoid" ? std::tanh(kernel.gamma * dot + kernel.coef0) : dot;
}

struct Example {
  Table rows;
  std::vector<Index> classes;
  Settings settings;

  [[nodiscard]] TrainingSet set() const {
    return {dense(rows), classes, std::ranges::max(classes) + 1, std::vector<double>(rows.size(), 1), {}};
  }

  [[nodiscard]] Settings complete_settings() const {
    Settings complete = settings;
    complete.class_weights.assign(std::ranges::max(classes) + 1, 1);
    return complete;
  }

  [[nodiscard]] PreparedSet prepared(double cache_share = 1) const { return {set(), complete_settings(), cache_share}; }
};

inline Example example(Table rows, std::vector<Index> classes, KernelParameters kernel, double c) {
  Example result{std::move(rows), std::move(classes), {}};
  result.settings.kernel = std::move(kernel);
  result.settings.hyperparameters.c = c;
  return result;
}

/// Classes in bands across the first two columns, with noise.
inline Example noisy_example(std::uint64_t seed, Index rows, Index cols, KernelParameters kernel, double c,
                             Index class_count = 2) {
  Random random(seed);
  Example result = example(random_table(random, rows, cols), {}, std::move(kernel), c);
  for (const auto& row : result.rows) {
    const double height = (row[0] + square(row[1]) - 0.3 + 0.4 * uniform(random) + 1) / 2;
    result.classes.push_back(std::clamp(static_cast<Index>(height * class_count), 0, class_count - 1));
  }
  return result;
}

inline Fit fitted(PreparedSet& set, FitRequest request = {}) {
  Budget budget;
  qp::Progress progress;
  return budget.finish(fit(set, std::move(request), progress, budget));
}

inline Fit fitted(const Example& given, FitRequest request = {}) {
  PreparedSet prepared = given.prepared();
  return fitted(prepared, std::move(request));
}

}  // namespace softmargin::test
