#pragma once

#include <iterator>
#include <span>
#include <vector>

#include "model/classifier.hpp"

namespace softmargin {

struct ClassPair {
  Index negative;
  Index positive;
  /// Its place among all pairs.
  Index number;
};

/// The pairs (0, 1), (0, 2) … (1, 2) …, for a range-based loop. It stores none, since every predicted row needs them.
class ClassPairs {
 public:
  explicit ClassPairs(Index class_count) : class_count_(class_count) {}

  [[nodiscard]] Index size() const { return class_count_ * (class_count_ - 1) / 2; }

  // It is its own iterator.
  [[nodiscard]] ClassPairs begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  bool operator==(std::default_sentinel_t /*end*/) const { return next_.positive == class_count_; }
  ClassPair operator*() const { return next_; }
  void operator++() {
    next_.number += 1;
    if (++next_.positive == class_count_) next_.positive = ++next_.negative + 1;
  }

 private:
  Index class_count_;
  ClassPair next_{0, 1, 0};
};

/// The class that wins the most pairs.
Index winner(RowList tie_order, std::span<const double> decisions);

/// The probabilities of the classes that agree best with those of the pairs. They sum to 1.
std::vector<double> probabilities(const Classifier& classifier, std::span<const double> decisions);

}  // namespace softmargin
