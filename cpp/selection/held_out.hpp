#pragma once

#include <vector>

#include "model/decision.hpp"
#include "model/trainer.hpp"

namespace softmargin {

/// The rows that some pair has in its support, ascending.
std::vector<Index> support_of(const std::vector<PairFunction>& pairs, Index rows);

/// A classifier from a trainer's pairs, whose supports hold numbers of rows in `set`.
Classifier assemble(const TrainingSet& set, const Trainer& trainer, std::vector<PairFunction> pairs);

/// Hands the decision values of these rows of `all` to `sink`, with their places in the list. It can pause.
Task<> decide_rows(const Classifier& classifier, const Matrix& all, RowList rows, const DecisionSink& sink,
                   Budget& budget);

}  // namespace softmargin
