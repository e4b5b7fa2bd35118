"""Reads a folder of PGM files for each person, fits 150 eigenfaces and saves them with the weights."""

import pickle
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.decomposition import PCA

files = sorted(Path(sys.argv[1]).glob("*/*.pgm"))
faces = np.stack([np.asarray(Image.open(file)).ravel() for file in files]).astype(np.float32)
pca = PCA(150)
weights = pca.fit_transform(faces)
with open(sys.argv[2], "wb") as out:
    pickle.dump((pca, weights, [file.parent.name for file in files]), out)
print("{}")
