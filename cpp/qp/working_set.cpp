#include "qp/working_set.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace softmargin::qp {

namespace {

/// Keeps the best `count` of the indices that it is offered with positive scores. It drops the others whenever it has
/// twice as many, and most offers then fail one comparison with the best of those.
class TopScores {
 public:
  explicit TopScores(Index count) : count_(count), entries_(2 * count + 1) {}

  [[nodiscard]] bool admits(double score) const { return score > threshold_; }

  void add(Index index, double score) {
    entries_[size_++] = {score, index};
    if (size_ == length(entries_)) keep_best();
  }

  void mark_in(std::span<std::uint8_t> is_chosen) {
    if (size_ > count_) keep_best();
    for (Index k = 0; k < size_; ++k) is_chosen[entries_[k].index] = 1;
  }

 private:
  struct Entry {
    double score = 0;
    Index index = 0;
  };

  void keep_best() {
    Entry* const first = entries_.data();
    std::nth_element(first, first + count_, first + size_, [](Entry a, Entry b) { return a.score > b.score; });
    threshold_ = entries_[count_].score;
    size_ = count_;
  }

  Index count_;
  Index size_ = 0;
  double threshold_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace

std::vector<Index> choose_working_set(const Program& program, const KktState& kkt, std::span<const Index> kept,
                                      Index fresh, ViolatorChoice choice) {
  if (length(kept) + fresh >= program.size()) return indices_below(program.size());

  std::vector<std::uint8_t> is_chosen(program.size());
  for (const Index n : kept) is_chosen[n] = 1;
  // A hash breaks ties, as between all equal gradients at the start, lest sorted rows give a lopsided sample. For a
  // sample, all that are beyond the multiplier are made to tie, except the worst.
  const double jitter = kkt.violation * 0x1p-52;
  const auto salt = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(kkt.beta_norm));
  const bool samples = choice == ViolatorChoice::sample;
  const std::array multipliers{kkt.constraints[0].multiplier(), kkt.constraints[1].multiplier()};
  const Index constraint_count = length(program.totals);
  const Index each = fresh / 2 / constraint_count;
  std::array rising{TopScores(each), TopScores(each)};
  std::array falling{TopScores(each), TopScores(each)};
  for (const Index n : free_or_violating(program, kkt)) {
    const Variable& variable = program.variables[n];
    const Index c = variable.constraint;
    const double max_up = kkt.constraints[c].max_up;
    const double min_low = kkt.constraints[c].min_low;
    const double gradient = program.gradient(n);
    const double tie_break = jitter * ((n + salt) * 0x9e3779b1U);
    const double rise =
        ((samples && gradient < max_up ? std::min(gradient, multipliers[c]) : gradient) - min_low) + tie_break;
    const double fall =
        (max_up - (samples && gradient > min_low ? std::max(gradient, multipliers[c]) : gradient)) + tie_break;
    if (both(rising[c].admits(rise), variable.can_rise()) && !is_chosen[n]) rising[c].add(n, rise);
    if (both(falling[c].admits(fall), variable.can_fall()) && !is_chosen[n]) falling[c].add(n, fall);
  }
  for (Index c = 0; c < constraint_count; ++c) {
    rising[c].mark_in(is_chosen);
    falling[c].mark_in(is_chosen);
  }
  return indices_where(program.size(), [&](Index n) { return is_chosen[n] != 0; });
}

[[gnu::flatten]] std::vector<Index> free_or_violating(const Program& program, const KktState& kkt) {
  std::vector<Index> indices(program.size());
  Index count = 0;
  for (Index n = 0; n < program.size(); ++n) {
    const Variable& variable = program.variables[n];
    const MultiplierBounds& bounds = kkt.constraints[variable.constraint];
    const double gradient = program.gradient(n);
    indices[count] = n;
    const bool rises = both(variable.can_rise(), gradient >= bounds.min_low);
    const bool falls = both(variable.can_fall(), gradient <= bounds.max_up);
    count += rises | falls;
  }
  indices.resize(count);
  return indices;
}

}  // namespace softmargin::qp
