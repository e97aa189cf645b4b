#pragma once

#include <vector>

#include "base/numbers.hpp"
#include "selection/held_out_sign.hpp"

namespace softmargin {

/// The votes on each row when it is left out. Only the pairs of its own class can change, and those may still be open.
class Ballots {
 public:
  Ballots(RowList class_of, Index class_count)
      : class_of_(class_of), class_count_(class_count), entries_(class_of.size() * class_count) {}

  /// From a pair that the row is not in.
  void add_vote(Index row, Index winner) { entry(row, winner).votes += 1; }

  /// From the pair of the row's class and `rival`.
  void note(Index row, Index rival, Side side) {
    entry(row, rival).is_open = side == Side::unknown;
    if (side != Side::unknown) add_vote(row, side == Side::own ? class_of_[row] : rival);
  }

  [[nodiscard]] bool is_open(Index row, Index rival) { return entry(row, rival).is_open; }

  /// Whether the row's own class or another wins, however the open pairs fall. A tie goes to the earlier class.
  [[nodiscard]] Side winner(Index row) {
    const Index own = class_of_[row];
    const Index least = entry(row, own).votes;
    Index most = least;
    for (Index rival = 0; rival < class_count_; ++rival) most += is_open(row, rival) ? 1 : 0;

    Side side = Side::own;
    for (Index rival = 0; rival < class_count_; ++rival) {
      const Index votes = entry(row, rival).votes + (rival < own ? 1 : 0);
      if (votes > most) return Side::other;
      if (votes + (is_open(row, rival) ? 1 : 0) > least) side = Side::unknown;
    }
    return side;
  }

 private:
  struct Entry {
    std::int16_t votes = 0;
    bool is_open = false;
  };

  Entry& entry(Index row, Index column) { return entries_[static_cast<std::size_t>(row) * class_count_ + column]; }

  RowList class_of_;
  Index class_count_;
  std::vector<Entry> entries_;
};

}  // namespace softmargin
