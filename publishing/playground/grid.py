"""A small matrix as cells that the reader can edit."""

from fractions import Fraction

from tutorial_engine.core.dissimilarities import Dissimilarities
from tutorial_engine.core.exact import Exact
from tutorial_engine.core.labels import printable
from tutorial_engine.present.explain.numbers import Numbers
from tutorial_engine.present.formats.csv_data import label_cell, number_cell
from tutorial_engine.present.formats.json_data import Json
from tutorial_engine.reading.table import LABELS_CORNER


def grid(data: Dissimilarities) -> Json:
    """`heads` and `cells` are as in a CSV file. Similarities stay similarities. Different roots stay different."""
    values = [[data[row, column] for column in data.row_labels] for row in data.row_labels]
    if rounded := any(value.fraction is None for row in values for value in row):
        numbers = Numbers(value for row in values for value in row)
        values = [[Exact.of(Fraction(numbers.digits(value))) for value in row] for row in values]
    if data.self_similarity is not None:
        values = [[data.self_similarity - value for value in row] for row in values]
    replaced = "the points with this matrix" if data.metric else "the text with this matrix"
    return {
        "labels": list(map(printable, data.row_labels)),
        "heads": [LABELS_CORNER, *map(label_cell, data.row_labels)],
        "cells": [list(map(number_cell, row)) for row in values],
        "note": f"A change is mirrored, and replaces {replaced}{', rounded as shown' if rounded else ''}.",
    }
