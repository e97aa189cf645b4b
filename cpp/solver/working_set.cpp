#include "solver/working_set.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace softmargin {

namespace {

/// Keeps the best `count` of the places it is offered. Most offers fail one comparison with the bar, which rises as the
/// list fills.
class Shortlist {
 public:
  Shortlist(Index count, double bar) : count_(count), bar_(bar) {
    entries_.reserve(2 * static_cast<std::size_t>(count));
  }

  [[nodiscard]] bool admits(double score) const { return score > bar_; }

  void add(Index place, double score) {
    entries_.push_back({score, place});
    if (length(entries_) == 2 * count_) trim();
  }

  void mark_in(std::span<std::uint8_t> is_chosen) {
    if (length(entries_) > count_) trim();
    for (const Entry& entry : entries_) is_chosen[entry.place] = 1;
  }

 private:
  struct Entry {
    double score;
    Index place;
  };

  void trim() {
    std::ranges::nth_element(entries_, entries_.begin() + (count_ - 1), std::greater{}, &Entry::score);
    entries_.resize(count_);
    bar_ = entries_.back().score;
  }

  Index count_;
  double bar_;
  std::vector<Entry> entries_;
};

}  // namespace

std::vector<Index> choose_working_set(const Dual& dual, const Survey& survey, std::span<const Index> kept, Index fresh,
                                      Choice choice) {
  if (length(kept) + fresh >= dual.size()) return first_numbers(dual.size());

  std::vector<std::uint8_t> is_chosen(dual.size());
  for (const Index place : kept) is_chosen[place] = 1;
  // A hash breaks ties, as between all gradients of a class at the start, lest sorted rows give a lopsided sample. For
  // a sample, all that violate the bias are made to tie, except the worst.
  const double jitter = survey.violation() * 0x1p-52;
  const auto salt = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(survey.mass));
  const double cap = survey.bias();
  const bool samples = choice == Choice::sample;
  Shortlist rising(fresh / 2, 0);
  Shortlist falling(fresh / 2, 0);
  for (const Index n : contenders(dual, survey)) {
    const double gradient = dual.gradient(n);
    const double tie_break = jitter * ((n + salt) * 0x9e3779b1U);
    const double rise =
        ((samples && gradient < survey.floor ? std::min(gradient, cap) : gradient) - survey.ceiling) + tie_break;
    const double fall =
        (survey.floor - (samples && gradient > survey.ceiling ? std::max(gradient, cap) : gradient)) + tie_break;
    const Variable& variable = dual.variables[n];
    if (rising.admits(rise) && variable.can_rise() && !is_chosen[n]) rising.add(n, rise);
    if (falling.admits(fall) && variable.can_fall() && !is_chosen[n]) falling.add(n, fall);
  }
  rising.mark_in(is_chosen);
  falling.mark_in(is_chosen);

  std::vector<Index> places;
  for (Index n = 0; n < dual.size(); ++n) {
    if (is_chosen[n]) places.push_back(n);
  }
  return places;
}

std::vector<Index> contenders(const Dual& dual, const Survey& survey) {
  std::vector<Index> places(dual.size());
  Index count = 0;
  for (Index n = 0; n < dual.size(); ++n) {
    const Variable& variable = dual.variables[n];
    const double gradient = dual.gradient(n);
    places[count] = n;
    // Bounded rows and others alternate at random, so a branch would often be mispredicted.
    const bool rises = variable.can_rise();
    const bool falls = variable.can_fall();
    count += (rises & (gradient >= survey.ceiling)) | (falls & (gradient <= survey.floor));
  }
  places.resize(count);
  return places;
}

}  // namespace softmargin
