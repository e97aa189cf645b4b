// The classifier in which ν takes the place of C (Schölkopf, Smola, Williamson and Bartlett, 2000). With β = yα:
//
//     maximise  −½ βᵀKβ    with  0 ≤ α ≤ weight,  and  Σ α = ν Σ weight / 2 in each class.
#include <numeric>

#include "qp/kkt_state.hpp"
#include "qp/proximal.hpp"
#include "svm/formulation.hpp"

namespace softmargin {

namespace {

void state_nu_svc(qp::Program& program, const Examples& examples, const Hyperparameters& hyperparameters) {
  for (qp::Variable& variable : program.variables) {
    const double y = examples.y[variable.position];
    variable.linear = 0;
    variable.constraint = y > 0 ? 1 : 0;
    set_box(variable, y, 1, examples.weights[variable.position]);
  }
  const double half =
      hyperparameters.nu.value_or(0) * std::accumulate(examples.weights.begin(), examples.weights.end(), 0.0) / 2;
  program.totals = {-half, half};
}

/// The multipliers are bias + r and bias − r, where r is the margin. Dividing by r gives the C-SVC with C = 1 / r.
void read_nu_svc(Answer& answer, const Examples& examples) {
  qp::Program& program = answer.program;
  const qp::KktState kkt(program);
  double margin = kkt.half_gap();
  // Wide columns inflate the bound on rounding, so there the violation stands in for it: rounding that made a false
  // margin would scatter the gradients as far.
  const bool is_clear =
      margin > 64 * kkt.rounding || (kkt.violation > 0 && margin > 64 * kkt.violation && qp::has_wide_columns(program));
  if (!is_clear) {
    // A fit that was stopped may have no margin yet, and any scale gives the same labels.
    answer.has_margin = answer.status == Status::limit;
    margin = program.gradient_scale();
  }
  const double c = 1 / margin;
  answer.hyperparameters.c = c;
  answer.violation = c * kkt.violation;
  c_svc().state(program, examples, answer.hyperparameters);
  program.scale(c);
  for (double& weight : answer.w) weight *= c;
}

}  // namespace

Formulation nu_svc() { return {.state = state_nu_svc, .read = read_nu_svc, .is_relative_to_gap = true}; }

}  // namespace softmargin
