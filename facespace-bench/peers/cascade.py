"""Times OpenCV's decoder and Haar cascade on a folder: cascade.py FOLDER MIN_FACE THREADS."""

import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

folder, min_face, threads = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
files = sorted(folder.rglob("*.jpg"))
cascade_file = next(Path(sys.prefix).rglob("haarcascade_frontalface_alt2.xml"))

# OpenCV releases the interpreter's lock, so a photo on each thread keeps every core busy.
cv2.setNumThreads(1)
own = threading.local()


def load_cascade():
    own.cascade = cv2.CascadeClassifier(str(cascade_file))


def count_faces(file):
    grey = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
    return len(own.cascade.detectMultiScale(grey, minSize=(min_face, min_face)))


with ThreadPoolExecutor(threads, initializer=load_cascade) as pool:
    list(pool.map(count_faces, files[:threads]))
    start = time.perf_counter()
    faces = sum(pool.map(count_faces, files))
    print(json.dumps({"seconds": time.perf_counter() - start, "faces": faces}))
