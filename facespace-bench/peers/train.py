"""Fits 150 eigenfaces to a folder of PGM files for each person, and saves them with the weights.

train.py RECIPE FOLDER OUTPUT; for the recipe fisherfaces, LDA follows.
"""

import pickle
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.decomposition import PCA

recipe, folder, output = sys.argv[1:]
files = sorted(Path(folder).glob("*/*.pgm"))
names = [file.parent.name for file in files]
faces = np.stack([np.asarray(Image.open(file)).ravel() for file in files]).astype(np.float32)
stages = [PCA(150)]
weights = stages[0].fit_transform(faces)
if recipe == "fisherfaces":
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    stages.append(LinearDiscriminantAnalysis())
    weights = stages[1].fit_transform(weights, names)
with open(output, "wb") as out:
    pickle.dump((stages, weights, names), out)
print("{}")
