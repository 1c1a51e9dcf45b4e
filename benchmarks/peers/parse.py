"""Bare spaCy on all cores, with the components that a load uses: python parse.py MODEL FILE"""

import os
import sys
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

if __name__ == "__main__":
    import spacy

    pipeline = spacy.load(sys.argv[1], exclude=["ner"])
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        texts = (line.strip() for line in lines)
        print(sum(map(len, pipeline.pipe(texts, batch_size=32, n_process=os.cpu_count()))))
