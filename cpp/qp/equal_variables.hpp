#pragma once

#include "qp/program.hpp"

namespace softmargin::qp {

/// Variables are equal if they have equal rows and linear terms, one constraint, and boxes that run from 0 to the same
/// side. Only their total counts, so the solver's way of dividing it is an accident. This shares it in proportion to
/// their bounds, so that all are at 0, all free, or all at their other bound.
Job<> share_among_equal_variables(Program& program, double gradient_scale, Budget& budget);

}  // namespace softmargin::qp
