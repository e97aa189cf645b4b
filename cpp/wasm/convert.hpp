// Between the C++ types and the plain objects of web/engine/bindings.ts. TypeScript has checked all that comes in.
#pragma once

#include "model/classifier.hpp"
#include "model/pocket.hpp"
#include "model/trainer.hpp"
#include "selection/folds.hpp"
#include "selection/leave_one_out.hpp"
#include "wasm/arrays.hpp"

namespace softmargin::wasm {

Matrix read_matrix(const val& rows);
TrainingSet read_training_set(const val& set);
Settings read_settings(const val& settings);
PairTask read_task(const val& task);
FoldTask read_fold_task(const val& task);
Classifier read_classifier(const val& classifier);

val write_preparation(const Trainer& trainer);
val write_progress(const Progress& progress);
val write_failure(const Failure& failure);

// The outcomes of tasks: { result } or { failure }.
val write_fit(const PairTask& task, const PairFit& fit, bool is_last);
val write_folds(const std::vector<FoldFit>& fits);
val write_left_out(const LeftOut& left_out);
val write_pocket(const PocketFit& fit);

}  // namespace softmargin::wasm
