#pragma once

#include "solver/conflict.hpp"
#include "solver/spectator.hpp"

namespace softmargin {

/// An active-set method, which ends at the exact optimum after finitely many steps, however badly the kernel is
/// conditioned. A Newton step levels the gradients of a basis of free variables. Then the worst violator moves, with
/// the basis following so as to stay level, until it is level too and joins, or until a variable meets its bound and
/// leaves. A violator that depends on the basis moves along a null direction of K, which is a pivot of the simplex
/// method.
///
/// Directions that seem to have no end are shown to `conflicts`, if there is one.
Task<Round> run_active_set(Subproblem& subproblem, Quota quota, ConflictFinder* conflicts, Spectator* spectator,
                           Budget& budget);

/// A guess at the work of a round with this many free variables, in a feature space of this dimension.
double active_set_cost(Index size, Index free_count, double dimension);

}  // namespace softmargin
