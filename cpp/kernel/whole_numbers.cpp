#include "kernel/whole_numbers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

namespace softmargin {

bool has_small_whole_numbers(const Matrix& matrix) {
  return std::ranges::all_of(matrix.values(), [](double value) { return value == std::trunc(value); }) &&
         std::ranges::all_of(matrix.squared_norms(), [](double norm) { return norm < 0x1p30; });
}

// `SparseBuilder` would compare the bytes with 0 as a double, which a processor that flushes subnormals gets wrong.
Matrix pack_whole_numbers(const Matrix& matrix) {
  const Index cols = matrix.cols() / 4 + 1;
  const auto most = static_cast<std::size_t>(std::min<double>(length(matrix.values()), 1.0 * matrix.rows() * cols));
  std::vector<double> values;
  std::vector<Index> features;
  values.reserve(most);
  features.reserve(most);
  std::vector<Index> starts(matrix.rows() + 1);
  for (Index r = 0; r < matrix.rows(); ++r) {
    const Row row = matrix.row(r);
    std::uint64_t four = 0;
    for (Index k = 0; k < row.size(); ++k) {
      const Index feature = row.features[k];
      four |= std::uint64_t{static_cast<std::uint16_t>(static_cast<int>(row.values[k]))} << (16 * (feature & 3));
      if (k + 1 < row.size() && row.features[k + 1] <= (feature | 3)) continue;
      values.push_back(std::bit_cast<double>(std::exchange(four, 0)));
      features.push_back(feature >> 2);
    }
    starts[r + 1] = length(values);
  }
  return Matrix::sparse(cols, std::move(values), std::move(features), std::move(starts));
}

}  // namespace softmargin
