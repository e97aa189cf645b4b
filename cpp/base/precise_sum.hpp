#pragma once

namespace softmargin {

/// A sum that carries its own rounding errors, and so is as good as one in twice the precision. `Number` is a double,
/// or a vector of them.
template <class Number>
class PreciseSumOf {
 public:
  /// Knuth's two-sum: `error_` gains exactly what the addition lost.
  [[gnu::flatten]] void add(Number term) {
    const Number sum = sum_ + term;
    const Number taken = sum - sum_;
    error_ += (sum_ - (sum - taken)) + (term - taken);
    sum_ = sum;
  }

  /// Dekker's product: halves of 26 bits multiply without rounding.
  [[gnu::flatten]] void add_product(Number a, Number b) {
    const Number product = a * b;
    const Number a_high = upper_half(a);
    const Number b_high = upper_half(b);
    const Number a_low = a - a_high;
    const Number b_low = b - b_high;
    add(product);
    error_ += ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low;
  }

  void add_product(Number a, const PreciseSumOf& b) {
    add_product(a, b.sum_);
    add_product(a, b.error_);
  }

  [[nodiscard]] Number value() const { return sum_ + error_; }

 private:
  [[gnu::always_inline]] static Number upper_half(Number x) {
    const Number spread = x * (0x1p27 + 1);
    return spread - (spread - x);
  }

  Number sum_{};
  Number error_{};
};

using PreciseSum = PreciseSumOf<double>;

}  // namespace softmargin
