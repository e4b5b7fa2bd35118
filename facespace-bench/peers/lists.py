"""Reads the CSV lists that the peers share with Facespace."""

import csv
from pathlib import Path


def read_list(path):
    """The (file, name) pairs of a list whose files are relative to it."""
    with open(path, newline="", encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    return [(str(Path(path).parent / row["file"]), row["name"]) for row in rows]
