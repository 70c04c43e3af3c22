"""Text, workbooks and arrays to dissimilarities. Start at `pipeline.py`, which runs three stages, each once.

1. Bytes to `Cells`: `splitting`, with `decoding`, `spaced`, `notations`, `latex`, `phylip` and `workbook`.
2. Cells to a `Layout`: any `transposing`, `margins`, then the first that fits of `bare_numbers`, `pairs`,
   `matrix_layout` and `points_layout` with `roles`. Last come the `marks`. Each gives a new layout and its `doubts`.
3. A layout to dissimilarities: `matrix`, `pairs` or `points`, and last `precision`.

`arrays` takes Python's own data, and enters at the second or third stage.
"""
