#!/usr/bin/env python3
"""Times `proviso attach` beside ONNX Runtime embedding the same contract in 1,000-character chunks.

Both load their model each time and may use every core. Python's start and imports are not timed.
Needs: pip install onnxruntime tokenizers huggingface_hub numpy
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
CHUNK = 1000


def embed(contract, model, vocabulary):
    session = onnxruntime.InferenceSession(model)
    tokenizer = Tokenizer.from_file(vocabulary)
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)
    text = " ".join(contract.read_text(encoding="utf-8").split())
    for start in range(0, len(text), CHUNK):
        ids = np.array([tokenizer.encode(text[start : start + CHUNK]).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        session.run(None, inputs)[0].mean(axis=1)


def attach(proviso, contract, home, session):
    command = [proviso, "attach", "--session", session, contract]
    subprocess.run(command, env={**os.environ, "PROVISO_HOME": home}, check=True, capture_output=True)


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contracts", nargs="+", type=Path, help="English contracts as text")
    parser.add_argument("--proviso", default="target/release/proviso")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    subprocess.run([options.proviso, "models", "fetch"], check=True, capture_output=True)
    files = [hf_hub_download(MODEL, name) for name in ("onnx/model.onnx", "tokenizer.json")]

    print("  words  ONNX Runtime s  attach s  ratio  second session s")
    for contract in options.contracts:
        runs = []
        for _ in range(options.runs):
            with tempfile.TemporaryDirectory() as home:
                theirs = seconds(embed, contract, *files)
                ours = [seconds(attach, options.proviso, contract, home, name) for name in "ab"]
                runs.append((theirs, *ours))
        theirs, first, second = map(statistics.median, zip(*runs))
        words = len(contract.read_text(encoding="utf-8").split())
        print(f"{words:7}{theirs:16.2f}{first:10.2f}{first / theirs:7.2f}{second:18.2f}")


if __name__ == "__main__":
    main()
