"""Times scikit-learn's or OpenCV's fits: fit.py sklearn|sklearn-pca|opencv FILE.

FILE holds the count, height and width, a label for each picture (all 32-bit, little-endian), and
then the pixels.
"""
import json
import statistics
import sys
import time

import numpy as np

COMPONENTS = 150


def seconds(runs, work):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


peer, file = sys.argv[1:]
count, height, width = (int(n) for n in np.fromfile(file, "<i4", 3))
labels = np.fromfile(file, "<i4", count, offset=12)
pictures = np.fromfile(file, np.uint8, offset=12 + 4 * count).reshape(count, height, width)

if peer == "opencv":
    import cv2

    faces = list(pictures)
    result = {
        "pca": seconds(1, lambda: cv2.face.EigenFaceRecognizer_create(COMPONENTS).train(faces, labels)),
        "lda": seconds(1, lambda: cv2.face.FisherFaceRecognizer_create().train(faces, labels)),
    }
else:
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    # Single precision is scikit-learn's fastest input, and converting to it is not timed.
    rows = pictures.reshape(count, -1).astype(np.float32)
    result = {"pca": seconds(3, lambda: PCA(COMPONENTS, random_state=0).fit(rows))}
    if peer == "sklearn":
        result["lda"] = seconds(
            3,
            lambda: LinearDiscriminantAnalysis().fit(
                PCA(COMPONENTS, random_state=0).fit_transform(rows), labels
            ),
        )
print(json.dumps(result))
