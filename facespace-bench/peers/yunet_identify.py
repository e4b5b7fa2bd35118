"""Identifies photos as a page of Python would today, with a process on each core.

OpenCV decodes, YuNet runs once at up to 640 pixels, and a MobileFaceNet embeds each face.
yunet_identify.py NETWORKS FOLDER FACES identifies the folder's photos among FACES faces.
"""

import json
import os
import sys
from multiprocessing import Pool
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import cv2
import numpy as np
import onnxruntime

NETWORKS, FOLDER = Path(sys.argv[1]), Path(sys.argv[2])
# A search takes as long whatever the enrolled values are, and enrolling is not timed.
KNOWN = np.random.default_rng(0).normal(0, 0.1, (int(sys.argv[3]), 512)).astype(np.float32)
PLACES = np.float32([[38.29, 51.70], [73.53, 51.50], [56.03, 71.74], [41.55, 92.37], [70.73, 92.20]])
LONGEST, LEAST_SCORE = 640, 0.6


def start():
    global finder, embedder
    cv2.setNumThreads(1)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # Facespace's converted copy is the makers' file with its sizes left free, and a checksum.
    finder = onnxruntime.InferenceSession((NETWORKS / "yunet-1.converted").read_bytes()[:-4], options)
    embedder = onnxruntime.InferenceSession(NETWORKS / "fr_feature.onnx", options)


def run(session, pixels):
    return session.run(None, {session.get_inputs()[0].name: pixels.transpose(2, 0, 1)[None]})


def find(photo):
    """Each face's five landmarks."""
    scale = min(1, LONGEST / max(photo.shape))
    small = cv2.resize(photo, None, fx=scale, fy=scale) if scale < 1 else photo
    view = cv2.copyMakeBorder(small, 0, -small.shape[0] % 32, 0, -small.shape[1] % 32, cv2.BORDER_CONSTANT)
    outputs = [output[0] for output in run(finder, view.astype(np.float32))]
    boxes, scores, landmarks = [], [], []
    for grid, stride in enumerate((8, 16, 32)):
        classes, objects, box, points = outputs[grid::3]
        score = np.sqrt(classes[:, 0] * objects[:, 0])
        for cell in np.flatnonzero(score > LEAST_SCORE):
            corner = np.float32(divmod(cell, view.shape[1] // stride)[::-1])
            size = np.exp(box[cell, 2:]) * stride
            boxes.append([*((corner + box[cell, :2]) * stride - size / 2), *size])
            scores.append(float(score[cell]))
            landmarks.append((corner + points[cell].reshape(5, 2)) * stride / scale)
    return [landmarks[i] for i in cv2.dnn.NMSBoxes(boxes, scores, LEAST_SCORE, 0.3)]


def identify(file):
    photo = cv2.imread(str(file))
    nearest = []
    for landmarks in find(photo):
        transform, _ = cv2.estimateAffinePartial2D(landmarks, PLACES, method=cv2.LMEDS)
        crop = cv2.warpAffine(photo, transform, (112, 112))
        embedding = run(embedder, (crop.astype(np.float32) - 127.5) / 127.5)[0][0]
        nearest.append(int((KNOWN @ (embedding / np.linalg.norm(embedding))).argmax()))
    return nearest


if __name__ == "__main__":
    with Pool(initializer=start) as pool:
        answers = pool.map(identify, sorted(FOLDER.iterdir()))
    print(json.dumps({"faces": sum(map(len, answers))}))
