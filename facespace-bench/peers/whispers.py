"""Groups stored embeddings with dlib's Chinese whispers: whispers.py FLOAT32_FILE ROWS."""

import json
import sys
import time

import dlib
import numpy as np

# dlib's own example joins embeddings within 0.5, and they are about 1.4 long.
rows = 1.4 * np.fromfile(sys.argv[1], "<f4").reshape(int(sys.argv[2]), -1)
vectors = [dlib.vector(row.tolist()) for row in rows]
start = time.perf_counter()
dlib.chinese_whispers_clustering(vectors, 0.5)
print(json.dumps({"seconds": time.perf_counter() - start}))
