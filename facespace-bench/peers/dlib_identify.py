"""Times the face_recognition package from file to verdict, with a process on each core.

dlib_identify.py LIST.csv PHOTOS FACES identifies the list's first PHOTOS photos among FACES faces.
"""

import json
import sys
import time
from multiprocessing import Pool

import face_recognition
import numpy as np

from lists import read_list

# A search takes as long whatever the enrolled values are, and enrolling is not timed.
KNOWN = np.random.default_rng(0).normal(0, 0.1, (int(sys.argv[3]), 128))


def identify(file):
    faces = face_recognition.face_encodings(face_recognition.load_image_file(file))
    return [face_recognition.face_distance(KNOWN, face).argmin() for face in faces]


if __name__ == "__main__":
    files = [file for file, _ in read_list(sys.argv[1])][: int(sys.argv[2])]
    with Pool() as pool:
        pool.map(identify, files[:8])
        start = time.perf_counter()
        answers = pool.map(identify, files)
        seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "faces": sum(map(len, answers))}))
