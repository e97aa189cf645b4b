"""Times SVC on splits of a LIBSVM file: validate_svc.py LIBRARY FILE JOBS_FILE. Prints a line of JSON for each job."""

import json
import sys
import time

import numpy as np
from sklearn.datasets import load_svmlight_file


def main(library, path, jobs):
    if library == "scikit-learn-intelex":
        import daal4py
        from sklearnex.svm import SVC

        daal4py.daalinit(1)
    else:
        from sklearn.svm import SVC

    rows, y = load_svmlight_file(path, zero_based=False)
    X = rows.toarray()
    for job in jobs:
        held = np.isin(np.arange(len(y)), job["heldOut"])
        kept_X, kept_y, held_X = X[~held], y[~held], X[held]
        start = time.perf_counter()
        labels = SVC(**job["parameters"]).fit(kept_X, kept_y).predict(held_X)
        seconds = time.perf_counter() - start
        print(json.dumps({"seconds": seconds, "wrong": int((labels != y[held]).sum())}))


with open(sys.argv[3]) as file:
    main(sys.argv[1], sys.argv[2], json.load(file))
