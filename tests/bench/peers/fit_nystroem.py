"""Times Nystroem with LinearSVC on LIBSVM files: fit_nystroem.py TRAIN TEST PARAMETERS. Prints a line of JSON."""

import json
import sys
import time

from sklearn.datasets import load_svmlight_files
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC


def main(train, test, parameters):
    X, y, X_test, y_test = load_svmlight_files([train, test], zero_based=False)
    X = X.toarray()
    features = Nystroem(gamma=parameters["gamma"], n_components=parameters["rank"], random_state=0)
    model = make_pipeline(features, LinearSVC(loss="hinge", C=parameters["C"], random_state=0))
    start = time.perf_counter()
    model.fit(X, y)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "accuracy": model.score(X_test.toarray(), y_test)}))


main(sys.argv[1], sys.argv[2], json.loads(sys.argv[3]))
