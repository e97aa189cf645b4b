#include "qp/primal_newton.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <utility>

#include "qp/working_set.hpp"

namespace softmargin::qp {

namespace {

/// A vector holds w, and then b.
using Vector = Eigen::VectorXd;

// The figures were found by measurement. Below this violation, Newton's method needs ever more steps as σ grows, and
// the active-set method is the quicker.
constexpr double kEnough = 0.03;
constexpr double kGrowth = 3;
constexpr double kInnerAccuracy = 0.003;
constexpr int kMostRounds = 12;
constexpr int kMostNewtonSteps = 20;
constexpr int kMostConjugateGradients = 150;

class PrimalNewton {
 public:
  PrimalNewton(const Program& program, double sigma, Budget& budget)
      : program_(program),
        rows_(program.gram->rows()),
        budget_(budget),
        sigma_(sigma),
        point_(Vector::Zero(rows_.cols() + length(program.totals))),
        sums_(point_),
        terms_(program.size()) {
    const KktState kkt(program);
    std::ranges::copy(program.weight_vector(), point_.begin());
    sums_ = point_;
    for (Index c = 0; c < length(program.totals); ++c) point_[rows_.cols() + c] = kkt.constraints[c].multiplier();
    for (Index n = 0; n < program.size(); ++n) {
      const Variable& variable = program.variables[n];
      const double residual = program.gradient(n) - point_[rows_.cols() + variable.constraint];
      terms_[n] = {variable.lower, variable.upper, variable.beta, variable.beta, residual};
    }
  }

  /// Takes Newton steps until what is left to gain is small beside the move from β₀. Returns the largest such move over
  /// σ, which is the violation.
  Job<double> minimise() {
    for (int step = 0;; ++step) {
      const auto [squared_move, largest_move] = update_beta();
      Vector descent = sums_;
      descent.head(rows_.cols()) -= point_.head(rows_.cols());
      const Vector direction = co_await newton_direction(descent);
      const double decrement = descent.dot(direction);
      if (!(decrement > kInnerAccuracy * squared_move / sigma_) || step == kMostNewtonSteps || budget_.stopped())
        co_return largest_move / sigma_;
      co_await move_along(direction);
    }
  }

  void recentre(double growth) {
    for (Term& term : terms_) term.centre = term.beta;
    sigma_ *= growth;
  }

  [[nodiscard]] std::vector<double> beta() const {
    std::vector<double> values(terms_.size());
    std::ranges::transform(terms_, values.begin(), &Term::beta);
    return values;
  }

 private:
  struct Term {
    double lower;
    double upper;
    double beta;
    /// β₀
    double centre;
    /// p − w·x − b, and how fast it falls along the present direction.
    double residual;
    double slope = 0;
  };

  [[nodiscard, gnu::always_inline]] double dot(Index n, const Vector& vector) const {
    return rows_.row(program_.row_of(n)).dot({vector.data(), vector.data() + rows_.cols()}) +
           vector[rows_.cols() + program_.variables[n].constraint];
  }

  [[gnu::always_inline]] void add(Index n, double multiple, Vector& vector) const {
    rows_.row(program_.row_of(n)).add_to({vector.data(), vector.data() + rows_.cols()}, multiple);
    vector[rows_.cols() + program_.variables[n].constraint] += multiple;
  }

  [[nodiscard]] Budget::Payment spend_on(Index rows) const { return budget_.spend(rows * (5 + rows_.mean_row_size())); }

  /// Returns the sum of the squares of the moves from β₀, and the largest.
  std::pair<double, double> update_beta() {
    double squares = 0;
    double largest = 0;
    free_.clear();
    for (Index n = 0; n < length(terms_); ++n) {
      Term& term = terms_[n];
      const double unclipped = term.centre + sigma_ * term.residual;
      const double beta = std::min(std::max(unclipped, term.lower), term.upper);
      if (beta != term.beta) add(n, beta - term.beta, sums_);
      term.beta = beta;
      if (beta == unclipped && term.lower < term.upper) free_.push_back(n);
      squares += square(beta - term.centre);
      largest = std::max(largest, std::abs(beta - term.centre));
    }
    return {squares, largest};
  }

  /// By conjugate gradients, with the Hessian's diagonal as the preconditioner. The Hessian is 1 on w, plus σ z zᵀ for
  /// each free variable, where z is its row with a 1 for its b. A sample of those serves where there are many.
  Job<Vector> newton_direction(Vector residual) {
    Vector ridge = Vector::Ones(point_.size());
    ridge.tail(length(program_.totals)).setConstant(1e-3 * sigma_);
    const std::vector<Index> sample = subsample(free_, 1000 + 5 * rows_.cols());
    const double weight = sigma_ * length(free_) / std::max(length(sample), 1);
    Vector diagonal = ridge;
    for (const Index n : sample) {
      const Row row = rows_.row(program_.row_of(n));
      for (Index k = 0; k < row.size(); ++k) diagonal[row.features[k]] += weight * square(row[k]);
      diagonal[rows_.cols() + program_.variables[n].constraint] += weight;
    }

    Vector direction = Vector::Zero(point_.size());
    Vector search = residual.cwiseQuotient(diagonal);
    double size = residual.dot(search);
    const double enough = 0.01 * size;
    for (int iteration = 0; iteration < kMostConjugateGradients && size > enough; ++iteration) {
      Vector product = ridge.cwiseProduct(search);
      for (const Index n : sample) add(n, weight * dot(n, search), product);
      const double step = size / search.dot(product);
      direction += step * search;
      residual -= step * product;
      product = residual.cwiseQuotient(diagonal);
      const double earlier_size = std::exchange(size, residual.dot(product));
      search = product + size / earlier_size * search;
      co_await spend_on(2 * length(sample));
    }
    co_return direction;
  }

  /// To the minimum on the line. The derivative there is piecewise linear, so Newton's method within a bracket finds
  /// it.
  Job<> move_along(const Vector& direction) {
    constexpr Index kSlice = 4096;
    for (Index n = 0; n < length(terms_); ++n) {
      terms_[n].slope = dot(n, direction);
      if (n % kSlice == 0) co_await spend_on(kSlice);
    }
    const Index cols = rows_.cols();
    const double squared_length = direction.head(cols).squaredNorm();
    double at_zero = direction.head(cols).dot(point_.head(cols));
    for (Index c = 0; c < length(program_.totals); ++c) at_zero += direction[cols + c] * program_.totals[c];

    double step = 1;
    double low = 0;
    double high = kInfinity;
    for (int trial = 0; trial < 20; ++trial) {
      double first = at_zero + step * squared_length;
      double second = squared_length;
      for (const Term& term : terms_) {
        const double unclipped = term.centre + sigma_ * (term.residual - step * term.slope);
        const double beta = std::min(std::max(unclipped, term.lower), term.upper);
        first -= beta * term.slope;
        second += beta == unclipped ? sigma_ * square(term.slope) : 0;
      }
      co_await budget_.spend(3.0 * length(terms_));
      (first < 0 ? low : high) = step;
      const double newton = step - first / second;
      const bool is_near = std::abs(newton - step) < 0.1 * step;
      step = low <= newton && newton <= high && std::isfinite(newton) ? newton : std::min((low + high) / 2, 4 * step);
      if (is_near) break;
    }
    point_ += step * direction;
    for (Term& term : terms_) term.residual -= step * term.slope;
  }

  const Program& program_;
  const Matrix& rows_;
  Budget& budget_;
  double sigma_;
  Vector point_;
  /// Σ β x, and then each Σ β less its total.
  Vector sums_;
  std::vector<Term> terms_;
  std::vector<Index> free_;
};

}  // namespace

bool needs_primal_guess(const Program& program, const StoppingRule& rule) {
  constexpr Index kMany = 1000;
  const Gram& gram = *program.gram;
  if (!gram.kernel().properties.is_linear || length(program.rows) <= std::max<double>(kMany, gram.dimension()))
    return false;
  const KktState kkt(program);
  return std::isfinite(program.widest_box()) && kkt.violation > 0.5 * rule.unit(kkt) &&
         length(free_or_violating(program, kkt)) > kMany;
}

Job<std::vector<double>> guess_from_primal(const Program& program, const StoppingRule& rule, Budget& budget) {
  PrimalNewton method(program, 0.5 * program.widest_box() / rule.gradient_scale(), budget);
  for (int round = 0; round < kMostRounds; ++round) {
    const double violation = co_await method.minimise();
    if (violation <= kEnough * rule.gradient_scale() || budget.stopped()) break;
    method.recentre(kGrowth);
  }
  co_return method.beta();
}

}  // namespace softmargin::qp
