"""Times SVC.fit on a LIBSVM file: fit_svc.py LIBRARY FILE PARAMETERS. Prints a line of JSON for each layout tried."""

import faulthandler
import itertools
import json
import sys
import time

import numpy as np
from scipy import sparse
from sklearn.datasets import load_svmlight_file
from sklearn.metrics.pairwise import pairwise_kernels

BLOCK_ROWS = 1000


def layouts(X):
    """The forms of X that may be the peer's fastest, the likelier first."""
    X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
    filled = X.nnz / (X.shape[0] * X.shape[1])
    if filled < 0.01:
        return [X]
    return [X.toarray()] if filled > 0.5 else [X.toarray(), X]


def dual_objective(model, X, y, parameters):
    """Σα − ½‖w‖² over all class pairs, recomputed in double precision."""
    coefficients = model.dual_coef_.toarray() if sparse.issparse(model.dual_coef_) else model.dual_coef_
    support = model.support_.ravel().astype(int)
    members = [np.flatnonzero(y[support] == label) for label in model.classes_]
    total = 0.0
    for a, b in itertools.combinations(range(len(members)), 2):
        beta = np.concatenate([coefficients[b - 1, members[a]], coefficients[a, members[b]]]).astype(np.float64)
        rows = X[support[np.concatenate([members[a], members[b]])]]
        total += np.abs(beta).sum()
        for start in range(0, len(beta), BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            K = pairwise_kernels(rows[block], rows, parameters["kernel"], filter_params=True, **parameters)
            total -= beta[block] @ K @ beta / 2
    return total


def main(library, path, parameters):
    is_onedal = library == "scikit-learn-intelex"
    if is_onedal:
        import daal4py
        from sklearnex.svm import SVC

        daal4py.daalinit(1)
    else:
        from sklearn.svm import SVC

    rows, y = load_svmlight_file(path, zero_based=False)
    seconds = None
    for X in layouts(rows):
        if seconds is not None:
            faulthandler.dump_traceback_later(seconds, exit=True)  # This layout has lost by then.
        start = time.perf_counter()
        model = SVC(**parameters).fit(X, y)
        seconds = time.perf_counter() - start
        faulthandler.cancel_dump_traceback_later()
        assert not is_onedal or hasattr(model, "_onedal_estimator"), "oneDAL left the fit to scikit-learn"
        print(json.dumps({"seconds": seconds, "objective": dual_objective(model, X, y, parameters)}), flush=True)


main(sys.argv[1], sys.argv[2], json.loads(sys.argv[3]))
