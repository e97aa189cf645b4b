"""Times Nystroem with LinearSVC on LIBSVM files: fit_nystroem.py TRAIN TEST PARAMETERS. Prints a line of JSON."""

import json
import sys
import time

from sklearn.datasets import load_svmlight_files
from sklearn.kernel_approximation import Nystroem
from sklearn.svm import LinearSVC


def main(train, test, parameters):
    X, y, X_test, y_test = load_svmlight_files([train, test], zero_based=False)
    X = X.toarray()
    landmarks = X[parameters["landmarks"]]
    start = time.perf_counter()
    features = Nystroem(gamma=parameters["gamma"], n_components=len(landmarks), random_state=0).fit(landmarks)
    model = LinearSVC(loss="hinge", C=parameters["C"], random_state=0).fit(features.transform(X), y)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "accuracy": model.score(features.transform(X_test.toarray()), y_test)}))


main(sys.argv[1], sys.argv[2], json.loads(sys.argv[3]))
