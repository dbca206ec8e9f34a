"""Fits vision/odds.json to the network in vision/, on patches that it was not trained on, and on traced tables.

python -m training.fit PATCHES TABLES CLIPS --shards 38 39 40 42 43
"""

import argparse
import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from benchmarks.score.truth import tables_in
from calibration.errors import CalibrationError
from training.fit.cases import NO_FROG, Cases, patch_cases
from training.fit.clips import change_cases
from training.fit.models import PieceModels, fit_change, fit_pad_names, fit_place, fit_unseen
from training.fit.tables import TableCases
from vision.odds import FILE, fitted

_LEARNT_SHARE = 0.7


def _save(models: dict[str, Any], rates: dict[str, float]) -> None:
    numbers = json.loads(FILE.read_bytes())
    numbers["models"] |= {name: model.exported() for name, model in models.items()}
    numbers["rates"] |= rates
    FILE.write_text(json.dumps(numbers, separators=(",", ":")) + "\n", encoding="utf-8")
    fitted.cache_clear()


def _report(title: str, models: PieceModels, cases: Cases) -> None:
    losses = zip(
        ("colour", "closely", "beneath", "place"), (models.losses(cases) / len(cases.colour)).tolist(), strict=True
    )
    print(f"{title}, {len(cases.colour)} pieces:", ", ".join(f"{name} {loss:.4f}" for name, loss in losses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("patches", type=Path)
    parser.add_argument("tables", type=Path, help="from benchmarks.traced. Never those that you report on")
    parser.add_argument("clips", type=Path, help="more such tables, made with --clip")
    parser.add_argument("--shards", type=int, nargs="+", required=True)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    rng = np.random.default_rng(0)

    patches = Cases.joined([cases for seed in args.shards for cases in patch_cases(args.patches, seed)])
    models = PieceModels(patches)
    models.fit(patches, None, rng)
    _report("Patches", models, patches)
    # The tables are calibrated with the models as fitted so far.
    _save(dict(models.named_children()), {})

    traced = TableCases()
    for table in sorted(tables_in(args.tables), key=lambda table: int(table.folder.name.removeprefix("seed-"))):
        try:
            traced.add(table, rng)
        except CalibrationError as fault:
            print(f"{table.folder} is left out: {fault}")
    # How sure the models may be is judged on tables that they have not learnt from: those with the highest seeds.
    # So tables that were made with --heaps need low ones.
    cut = round(_LEARNT_SHARE * len(traced.pieces))
    learnt, fresh, pieces = (Cases.joined(traced.pieces[part]) for part in (slice(cut), slice(cut, None), slice(None)))
    models = PieceModels(patches)
    models.fit(patches, learnt, rng)
    _report("Other tables", models, fresh)
    models.adjust(fresh)
    _report("Other tables, adjusted", models, fresh)
    frogs = pieces.colour != NO_FROG
    looks, outlines = models.on_pad(pieces.features.closely[frogs]), np.concatenate(traced.outline_features)[frogs]
    last = {"place": fit_place(looks, outlines, pieces.on_pad[frogs]), "pad_name": fit_pad_names(traced.pad_features)}
    _save(dict(models.named_children()) | last, fit_unseen(traced.unseen))
    clips = ((table.calibrate(), clip) for table in tables_in(args.clips) for clip in table.clips)
    _save({"change": fit_change([case for each in clips for case in change_cases(*each)])}, {})


if __name__ == "__main__":
    main()
