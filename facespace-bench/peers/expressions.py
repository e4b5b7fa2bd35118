"""OpenCV's Fisherfaces on given folds. Takes a CSV file of picture, crop, label and fold."""

import csv
import json
import sys

import cv2
import numpy as np
from PIL import Image


def percent_right(files, labels, folds):
    pictures = np.array([Image.open(file).convert("L") for file in files])
    right = 0
    for fold in np.unique(folds):
        tested = folds == fold
        model = cv2.face.FisherFaceRecognizer_create()
        model.train(list(pictures[~tested]), labels[~tested])
        answers = [model.predict(picture)[0] for picture in pictures[tested]]
        right += int(np.sum(answers == labels[tested]))
    return 100 * right / len(files)


with open(sys.argv[1], newline="") as table:
    whole, cropped, *numbers = zip(*csv.reader(table))
labels, folds = np.array(numbers).astype(np.int32)
print(json.dumps({
    "whole": percent_right(whole, labels, folds),
    "cropped": percent_right(cropped, labels, folds),
}))
