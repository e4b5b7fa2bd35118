"""Times OpenCV's Haar cascade and LBPH on a video's first frames: watch.py LIST VIDEO FRAMES."""

import csv
import json
import sys
import time
from pathlib import Path

import cv2
import numpy as np

photos, video, frames = sys.argv[1], sys.argv[2], int(sys.argv[3])
cascade = cv2.CascadeClassifier(str(next(Path(sys.prefix).rglob("haarcascade_frontalface_alt2.xml"))))


def faces(grey):
    """Crops of the faces, down to the size that Facespace seeks in 720p."""
    boxes = cascade.detectMultiScale(grey, minSize=(28, 28))
    return [cv2.resize(grey[y : y + h, x : x + w], (100, 100)) for x, y, w, h in boxes]


names, crops, labels = {}, [], []
with open(photos, newline="", encoding="utf-8") as rows:
    for file, name in csv.reader(rows):
        for crop in faces(cv2.imread(file, cv2.IMREAD_GRAYSCALE))[:1]:
            crops.append(crop)
            labels.append(names.setdefault(name, len(names)))
recognizer = cv2.face.LBPHFaceRecognizer_create()
recognizer.train(crops, np.array(labels))

# The decoder and the cascade each use every core.
capture = cv2.VideoCapture(video)
start = time.perf_counter()
answers = []
for _ in range(frames):
    _, frame = capture.read()
    answers += [recognizer.predict(crop) for crop in faces(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))]
print(json.dumps({"seconds": time.perf_counter() - start, "faces": len(answers)}))
