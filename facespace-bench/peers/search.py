"""Times exact nearest neighbours in NumPy and FAISS: search.py ROWS PROBES.

Both files hold vectors of 128 little-endian floats.
"""
import json
import statistics
import sys
import time

import faiss
import numpy as np

TOP = 5
rows, probes = (np.fromfile(file, "<f4").reshape(-1, 128) for file in sys.argv[1:])
half_squares = np.einsum("ij,ij->i", rows, rows) / 2
index = faiss.IndexFlatL2(rows.shape[1])
index.add(rows)


def with_numpy(batch):
    for start in range(0, len(batch), 100):
        keys = batch[start : start + 100] @ rows.T
        np.subtract(half_squares, keys, out=keys)
        np.argpartition(keys, TOP, axis=1)


def with_faiss(batch):
    return index.search(batch, TOP)[1]


def seconds(runs, search, batch):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        search(batch)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


result = {"nearest": with_faiss(probes[:20])[:, 0].tolist()}
for job, batch in (("one", probes[:1]), ("all", probes)):
    runs = 21 if len(batch) * len(rows) < 1e8 else 3
    times = {"FAISS": seconds(runs, with_faiss, batch), "NumPy": seconds(runs, with_numpy, batch)}
    fastest = min(times, key=times.get)
    result[job] = {"peer": fastest, "seconds": times[fastest]}
print(json.dumps(result))
