"""Times OpenCV's LBPH recogniser from files to names: lbph.py TRAIN.csv TEST.csv RUNS"""

import json
import os
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from lists import read_list


def grey(file):
    return cv2.imread(file, cv2.IMREAD_GRAYSCALE)


def run(train, test, pool):
    """Reading and predicting release the interpreter's lock, so threads use every core."""
    start = time.perf_counter()
    names, labels = np.unique([name for _, name in train], return_inverse=True)
    model = cv2.face.LBPHFaceRecognizer_create()
    model.train(list(pool.map(grey, [file for file, _ in train])), labels.astype(np.int32))
    answers = list(pool.map(lambda photo: names[model.predict(grey(photo[0]))[0]], test))
    seconds = time.perf_counter() - start
    return seconds, sum(answer == name for answer, (_, name) in zip(answers, test))


with ThreadPoolExecutor(os.cpu_count()) as workers:
    runs = [run(read_list(sys.argv[1]), read_list(sys.argv[2]), workers) for _ in range(int(sys.argv[3]))]
print(json.dumps({"seconds": statistics.median(s for s, _ in runs), "right": int(runs[0][1])}))
