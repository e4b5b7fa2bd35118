"""Seconds that OpenCV's Eigenfaces and Fisherfaces take to predict a list, on all cores."""

import csv
import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np


def read(listing):
    with open(listing, newline="") as text:
        rows = list(csv.DictReader(text))
    folder = Path(listing).parent
    pictures = [cv2.imread(str(folder / row["file"]), cv2.IMREAD_GRAYSCALE) for row in rows]
    return pictures, np.unique([row["name"] for row in rows], return_inverse=True)[1]


training, labels = read(sys.argv[1])
probes, _ = read(sys.argv[2])
seconds = {}
for name, create in (
    ("eigenfaces", cv2.face.EigenFaceRecognizer_create),
    ("fisherfaces", cv2.face.FisherFaceRecognizer_create),
):
    recognizer = create()
    recognizer.train(training, labels)
    times = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for _ in range(3):
            start = time.perf_counter()
            list(pool.map(recognizer.predict, probes))
            times.append(time.perf_counter() - start)
    seconds[name] = sorted(times)[1]
print(json.dumps(seconds))
