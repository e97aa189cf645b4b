#include "qp/primal_newton.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "base/simd.hpp"
#include "qp/outer_products.hpp"
#include "qp/working_set.hpp"

namespace softmargin::qp {

namespace {

/// Free and bounded variables alternate at random, so a branch would often be mispredicted.
[[gnu::always_inline, gnu::flatten]] inline double clip(double value, const Variable& box) {
  return -simd::max(-simd::max(simd::splat(value), simd::splat(box.lower)), simd::splat(-box.upper))[0];
}

/// Its figures were found by measurement.
class LinearGuess {
 public:
  LinearGuess(const Program& program, const StoppingRule& rule, Budget& budget)
      : program_(program),
        rows_(program.gram->rows()),
        rule_(rule),
        budget_(budget),
        kkt_(program),
        sums_(program.weight_vector()),
        terms_(program.size()),
        active_(indices_below(program.size())),
        widest_box_(program.widest_box()),
        sigma_(widest_box_ / kkt_.violation),
        hessian_(has_few_columns(program) ? rows_.cols() + length(program.totals) : 0) {
    double squares = 0;
    for (Index n = 0; n < program.size(); ++n) {
      const Variable& variable = program.variables[n];
      terms_[n] = {variable.beta, program.gradient(n) - kkt_.constraints[variable.constraint].multiplier()};
      squares += square(variable.magnitude);
    }
    // A larger constant would shorten the steps of coordinate ascent, and a smaller one would leave b slow to follow.
    constant_ = std::sqrt(0.1 * (squares / program.size() + rule.gradient_scale() / widest_box_));
    for (Index c = 0; c < length(program.totals); ++c) sums_.push_back(kkt_.constraints[c].multiplier() / constant_);
    point_ = sums_;
    if (has_few_columns(program)) passes_of_ascent_ = passes_before_newton(squares / program.size());
    uses_newton_ = passes_of_ascent_ == 0;
  }

  /// A round is one minimisation or one sweep. Those variables that then rest on a bound, by more than the violation,
  /// sit out the next ones.
  Job<std::vector<double>> run() {
    constexpr double kPassesPerCheck = 4;
    const bool samples = uses_newton_ && keep_sample();
    for (; has_rounds_left(); ++round_) {
      if (uses_newton_) {
        co_await minimise();
      } else {
        random_.shuffle(active_);
        co_await for_active(&LinearGuess::ascend);
      }
      follow_multipliers();
      if (is_near_optimum() || passes_ > last_check_ + kPassesPerCheck || (samples && round_ == 1) || is_newton_due()) {
        active_ = indices_below(program_.size());
        direction_ = uses_newton_ ? point_ : sums_;
        co_await for_active(&LinearGuess::find_slopes);
        for (const Index n : active_) terms_[n].residual = program_.variables[n].linear - terms_[n].slope;
        last_check_ = passes_;
        if (is_near_optimum() && (!uses_newton_ || is_finishing_)) break;
        if (is_newton_due()) switch_to_newton();
      }
      if (uses_newton_) raise_sigma();
      shrink();
    }
    std::vector<double> beta(terms_.size());
    std::ranges::transform(terms_, beta.begin(), &Term::beta);
    co_return beta;
  }

 private:
  static constexpr double kMostPasses = 300;

  struct Term {
    double beta;
    /// p − w·x − b, and how fast it falls along the present direction.
    double residual;
    double slope = 0;
    /// β₀
    double centre = 0;
    bool is_free = false;
    bool is_in_hessian = false;
  };

  /// A step of a pass: it deals with some variables, and returns any work beyond that of reading their rows.
  using Step = double (LinearGuess::*)(RowList);

  /// With few rows for each column, Newton's Hessians and their factors cost as much as many passes. Coordinate ascent
  /// needs a few for each unit of C‖x‖², so where that is small it goes first, for up to half of that cost.
  [[nodiscard]] double passes_before_newton(double squared_norm) const {
    const double cols = rows_.cols();
    const double size = rows_.mean_row_size();
    const double passes = cols * (8 * size * size + 5 * cols * cols) / (length(program_.rows) * (size + 100));
    return passes > 8 + 4 * widest_box_ * squared_norm / rule_.gradient_scale() ? std::min(passes, kMostPasses) / 2 : 0;
  }

  [[nodiscard]] bool has_rounds_left() const {
    return round_ < (uses_newton_ ? 30 : 1000) && passes_ < kMostPasses && !budget_.stopped();
  }

  /// Sweeps of a few variables hardly count as passes, so the rounds may run out first.
  [[nodiscard]] bool is_newton_due() const {
    return !uses_newton_ && (round_ > 900 ? kMostPasses : passes_) > passes_of_ascent_;
  }

  void switch_to_newton() {
    uses_newton_ = true;
    point_ = sums_;
    sigma_ *= 10;  // The first rounds of Newton's method would only repeat what has been done.
    passes_ = last_check_ = round_ = 0;
  }

  void raise_sigma() {
    is_finishing_ |= violators_ <= 3 * few_violators();
    sigma_ = std::clamp(widest_box_ / violation_, 3 * sigma_, 30 * sigma_);
  }

  /// The first two rounds only bring w near its optimum, which a sample does too if it has many rows for each column. A
  /// row counts by its weight, since a sample would misjudge a few heavy ones. Returns whether it took a sample.
  bool keep_sample() {
    constexpr Index kOneIn = 16;
    double weight = 0;
    for (const Variable& variable : program_.variables) weight += variable.width() / widest_box_;
    const Index variables_per_row = program_.size() / length(program_.rows);
    if (weight / variables_per_row < kOneIn * (2000 + 20.0 * rows_.cols())) return false;
    active_ = indices_where(program_.size(), [&](Index n) { return Random(program_.row_of(n)).next() % kOneIn == 0; });
    return true;
  }

  Job<> for_active(Step step) {
    constexpr Index kSlice = 1024;
    passes_ += static_cast<double>(active_.size()) / program_.size();
    for (Index first = 0; first < length(active_); first += kSlice) {
      const RowList some = slice<const Index>(active_, first, kSlice);
      co_await budget_.spend((this->*step)(some) + length(some) * (20 + 0.5 * rows_.mean_row_size()));
    }
  }

  [[nodiscard, gnu::always_inline, gnu::flatten]] bool violates(Index n) const {
    const Term& term = terms_[n];
    const bool rises = term.beta < program_.variables[n].upper;
    const bool falls = term.beta > program_.variables[n].lower;
    return (rises & (term.residual > 0)) | (falls & (term.residual < 0));
  }

  /// b₀ becomes b. After a mere sweep it goes only half way, lest b oscillate.
  void follow_multipliers() {
    for (Index c = 0; c < length(program_.totals); ++c) {
      const double weight = (uses_newton_ ? point_ : sums_)[rows_.cols() + c];
      sums_[rows_.cols() + c] = weight + (uses_newton_ ? 1 : 0.5) * constant_ * excess_[c];
      kkt_.constraints[c] = {constant_ * weight, constant_ * weight};
    }
  }

  /// Newton's method needs ever more steps as σ grows, and hands over as soon as one working set can hold the rest.
  /// Coordinate ascent ends with a few rows that are nearly equal, and would sweep all the others for their sake.
  [[nodiscard]] Index few_violators() const { return uses_newton_ ? 200 + rows_.cols() * 3 / 2 : 30; }

  /// Whether the active variables leave little to the decomposition.
  [[gnu::flatten]] bool is_near_optimum() {
    const double tolerance = 0.4 * rule_.tolerance(kkt_);
    double largest = 0;
    Index violators = 0;
    for (const Index n : active_) {
      const double size = violates(n) * std::abs(terms_[n].residual);
      largest = std::max(largest, size);
      violators += size > tolerance;
    }
    violation_ = largest;
    violators_ = violators;
    return violators <= few_violators();
  }

  [[gnu::flatten]] void shrink() {
    Index kept = 0;
    for (const Index n : active_) {
      const bool is_near = std::abs(terms_[n].residual) <= violation_;
      active_[kept] = n;
      kept += is_near | violates(n);
    }
    active_.resize(kept);
  }

  [[gnu::flatten, gnu::noinline]] void set_beta(Index n, double beta) {
    const double change = beta - std::exchange(terms_[n].beta, beta);
    const Index constraint = program_.variables[n].constraint;
    rows_.row(program_.row_of(n)).add_to(sums_, change);
    sums_[rows_.cols() + constraint] += constant_ * change;
    excess_[constraint] += change;
  }

  /// Takes each variable in turn to its maximum.
  [[gnu::flatten]] double ascend(RowList some) {
    for (const Index n : some) {
      const Variable& variable = program_.variables[n];
      Term& term = terms_[n];
      term.residual = variable.linear - rows_.row(program_.rows[variable.position]).dot(sums_) -
                      constant_ * sums_[rows_.cols() + variable.constraint];
      const double beta = clip(term.beta + term.residual / (square(variable.magnitude) + square(constant_)), variable);
      if (beta != term.beta) set_beta(n, beta);
    }
    return 200.0 * length(some);  // The rows come in no order, so the processor's cache seldom has them.
  }

  /// The variables of one row share its product.
  [[gnu::flatten]] double find_slopes(RowList some) {
    Index position = -1;
    double product = 0;
    for (const Index n : some) {
      const Variable& variable = program_.variables[n];
      if (std::exchange(position, variable.position) != variable.position)
        product = rows_.row(program_.rows[position]).dot(direction_);
      terms_[n].slope = product + constant_ * direction_[rows_.cols() + variable.constraint];
    }
    return 0;
  }

  /// Follows the step of w, with the residuals and with β.
  [[gnu::flatten]] double update_beta(RowList some) {
    for (const Index n : some) {
      const Variable& variable = program_.variables[n];
      Term& term = terms_[n];
      if (step_ == 0) term.centre = term.beta;
      term.residual -= step_ * term.slope;
      const double beta = clip(term.centre + sigma_ * term.residual, variable);
      if (beta != term.beta) set_beta(n, beta);
      term.is_free = (beta > variable.lower) & (beta < variable.upper);
      free_count_ += term.is_free;
      squared_move_ += square(beta - term.centre);
    }
    return 0;
  }

  /// The Hessian is I + σ Σ x xᵀ over the free variables. Where that is dear, those with the least hashes stand for
  /// all, so that few come and go from one step to the next.
  [[gnu::flatten]] double update_hessian(RowList some) {
    const double cost = square(rows_.mean_row_size());
    const double largest_hash = 0x1p32 * (500 + 5 * rows_.cols() + 100.0 * program_.size() / cost) / free_count_;
    Index changes = 0;
    for (const Index n : some) {
      Term& term = terms_[n];
      const bool belongs = term.is_free & (n * 0x9e3779b1U < largest_hash);
      if (belongs == std::exchange(term.is_in_hessian, belongs)) continue;
      const Index sign = belongs ? 1 : -1;
      hessian_.add(rows_.row(program_.row_of(n)), rows_.cols() + program_.variables[n].constraint, constant_, sign);
      sample_size_ += sign;
      changes += 1;
    }
    return 0.2 * cost * changes;
  }

  /// What the variables add to the first derivative of φ over this step along the direction, and to its second.
  [[nodiscard, gnu::flatten, gnu::noinline]] std::pair<double, double> derivatives() const {
    double first = 0;
    double second = 0;
    for (const Index n : active_) {
      const Term& term = terms_[n];
      const double unclipped = term.centre + sigma_ * (term.residual - step_ * term.slope);
      const double beta = clip(unclipped, program_.variables[n]);
      first += (term.beta - beta) * term.slope;
      second += (beta == unclipped) * square(term.slope);
    }
    return {first, sigma_ * second};
  }

  /// Takes Newton steps until what is left to gain is small beside the move from β₀.
  Job<> minimise() {
    constexpr int kMostSteps = 100;
    constexpr int kMostTrials = 20;
    const Index size = length(point_);
    step_ = 0;
    for (int steps = 0; steps < kMostSteps && !budget_.stopped(); ++steps) {
      free_count_ = 0;
      squared_move_ = 0;
      co_await for_active(&LinearGuess::update_beta);
      co_await for_active(&LinearGuess::update_hessian);
      for (Index j = 0; j < size && !budget_.stopped(); ++j) {
        hessian_.factorise_row(j, sigma_ * free_count_ / std::max(sample_size_, 1));
        co_await budget_.spend(0.15 * square(j));
      }
      std::vector<double> descent = sums_;
      hessian_.head(point_, size).add_to(descent, -1);
      direction_ = descent;
      hessian_.solve(direction_);
      const Row direction = hessian_.head(direction_, size);
      const double decrement = direction.dot(descent);
      if (!(decrement > (is_finishing_ ? 1e-9 : 1e-2) * squared_move_ / sigma_) || budget_.stopped()) break;

      // The derivative along the line is piecewise linear, so Newton's method within a bracket finds its zero.
      co_await for_active(&LinearGuess::find_slopes);
      const double squared_length = direction.dot(direction_);
      double low = 0;
      double high = kInfinity;
      step_ = 1;
      for (int trial = 0; trial < kMostTrials; ++trial) {
        const auto [first, second] = derivatives();
        const double derivative = first + step_ * squared_length - decrement;
        (derivative < 0 ? low : high) = step_;
        const double next = step_ - derivative / (second + squared_length);
        const bool is_near = std::abs(next - step_) < 0.1 * step_;
        step_ = low < next && next <= high ? next : std::min((low + high) / 2, 4 * step_);
        co_await budget_.spend(5.0 * length(active_));
        if (is_near) break;
      }
      direction.add_to(point_, step_);
    }
  }

  const Program& program_;
  const Matrix& rows_;
  const StoppingRule& rule_;
  Budget& budget_;
  /// Only its multipliers are kept up to date, for the tolerance.
  KktState kkt_;
  double passes_of_ascent_ = kInfinity;
  bool uses_newton_;
  /// The value of the constant features. A vector holds w, and then each b divided by it.
  double constant_;
  /// Σ β x, with b₀ added to the weights of the constant features.
  std::vector<double> sums_;
  /// Each Σ β less its total.
  std::array<double, kMostConstraints> excess_{};
  std::vector<Term> terms_;
  std::vector<Index> active_;
  double violation_ = 0;
  Index violators_ = 0;
  int round_ = 0;
  double passes_ = 0;
  /// The passes when all the variables were last looked at.
  double last_check_ = 0;
  Random random_{0};

  // Newton's method has a w of its own, which meets `sums_` at each minimum.
  double widest_box_;
  double sigma_;
  std::vector<double> point_;
  std::vector<double> direction_;
  double step_ = 0;
  /// The last minimisations are accurate, since only β is handed over, and σ magnifies in it any error of w.
  bool is_finishing_ = false;
  OuterProducts hessian_;
  Index sample_size_ = 0;
  Index free_count_ = 0;
  /// Σ (β − β₀)²
  double squared_move_ = 0;
};

}  // namespace

bool needs_primal_guess(const Program& program, const StoppingRule& rule) {
  constexpr Index kMany = 1000;
  if (!program.gram->kernel().properties.is_linear || length(program.rows) <= kMany) return false;
  const KktState kkt(program);
  const Index violators = length(free_or_violating(program, kkt));
  return std::isfinite(program.widest_box()) && !rule.is_optimal(kkt) && violators > kMany &&
         violators * kkt.violation > 0.5 * kMany * rule.unit(kkt);
}

bool has_few_columns(const Program& program) {
  const Matrix& rows = program.gram->rows();
  const double cols = rows.cols();
  return cols * cols * cols <= 600 * rows.mean_row_size() * length(program.rows);
}

Job<std::vector<double>> guess_from_primal(const Program& program, const StoppingRule& rule, Budget& budget) {
  LinearGuess method(program, rule, budget);
  co_return co_await method.run();
}

}  // namespace softmargin::qp
