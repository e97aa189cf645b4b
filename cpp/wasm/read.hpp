// From the plain objects of web/engine/bindings.ts to the C++ types. TypeScript has checked all that comes in.
#pragma once

#include <cstdint>

#include "selection/folds.hpp"
#include "svm/fit.hpp"
#include "wasm/arrays.hpp"

namespace softmargin::wasm {

/// What the jobs of a session compute.
enum class TaskKind : std::uint8_t { pair, folds, leave_one_out, pocket };

TaskKind read_task_kind(const val& kind);
Matrix read_matrix(const val& rows);
TrainingSet read_training_set(const val& set);
Settings read_settings(const val& settings);
FitRequest read_fit_request(const val& request);
FoldRequest read_fold_request(const val& request, const Settings& settings);
Predictor read_predictor(const val& classifier);

}  // namespace softmargin::wasm
