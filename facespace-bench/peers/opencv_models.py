"""Saves OpenCV's recognisers with their own answers: opencv_models.py FOLDER OUT [WxH]

FOLDER has a subfolder for each person, whose first half trains. OUT gets the models, every picture
as OpenCV saw it, one below the other in probes.png, and answers.csv. The fixtures of OpenCvImportTest
come from the heads that 'facespace demo' draws: four people with four pictures each, at 16x20.
"""

import csv
import sys
from pathlib import Path

import cv2
import numpy as np

folder, out = Path(sys.argv[1]), Path(sys.argv[2])
size = [int(side) for side in sys.argv[3].split("x")] if len(sys.argv) > 3 else None
people = [sorted(person.iterdir()) for person in sorted(folder.iterdir()) if person.is_dir()]


def grey(file):
    picture = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if size else picture


training = [(grey(f), 10 * n + 7) for n, own in enumerate(people) for f in own[: len(own) // 2]]
probes = [grey(file) for own in people for file in own]
face = cv2.face
models = {
    "eigen.yml": face.EigenFaceRecognizer_create(3),
    "eigen-all.xml.gz": face.EigenFaceRecognizer_create(),
    "fisher.xml": face.FisherFaceRecognizer_create(),
    "fisher-threshold.json": face.FisherFaceRecognizer_create(),
    "lbph.yml.gz": face.LBPHFaceRecognizer_create(),
    "lbph-threshold.xml": face.LBPHFaceRecognizer_create(2, 6, 3, 2),
    "lbph-wide.yml.gz": face.LBPHFaceRecognizer_create(3, 12, 1, 2),
}

out.mkdir(exist_ok=True)
cv2.imwrite(str(out / "probes.png"), np.vstack(probes))
with open(out / "answers.csv", "w", newline="", encoding="utf-8") as file:
    answers = csv.writer(file, lineterminator="\n")
    for name, model in models.items():
        model.train([p for p, _ in training], np.array([n for _, n in training], np.int32))
        for label, text in {7: 'José "Pepe" <&> 张伟', 17: "Twin", 27: "Twin"}.items():
            model.setLabelInfo(label, text)
        if "threshold" in name:
            distances = sorted(model.predict(probe)[1] for probe in probes)
            middle = len(distances) * 3 // 4
            model.setThreshold((distances[middle - 1] + distances[middle]) / 2)
        model.write(str(out / name))
        answers.writerows((name, i, *model.predict(probe)) for i, probe in enumerate(probes))
