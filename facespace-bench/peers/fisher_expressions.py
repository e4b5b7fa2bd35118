"""Scores OpenCV's Fisherfaces with each person left out: fisher_expressions.py LIST.csv

The list's pictures are aligned crops, in one folder for each person.
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

from lists import read_list

photos = read_list(sys.argv[1])
crops = np.array([cv2.imread(file, cv2.IMREAD_GRAYSCALE) for file, _ in photos])
labels = np.unique([name for _, name in photos], return_inverse=True)[1].astype(np.int32)
people = np.array([Path(file).parent.name for file, _ in photos])
right = 0
for person in set(people):
    own = people == person
    model = cv2.face.FisherFaceRecognizer_create()
    model.train(list(crops[~own]), labels[~own])
    right += sum(model.predict(crop)[0] == label for crop, label in zip(crops[own], labels[own]))
print(json.dumps({"right": int(right)}))
