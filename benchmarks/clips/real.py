"""Real clips of other games, through the rest detector alone."""

import json
from pathlib import Path

from hardware.cameras.video import VideoFile
from vision.watch.motion.detector import RestDetector

_LABEL_SLACK = 0.2


def report(labels: Path) -> None:
    for name, facts in json.loads(labels.read_text()).items():
        if not name.endswith(".mp4"):
            continue
        left, top, right, bottom = facts["area"]
        detector = RestDetector([(left, top), (right, top), (right, bottom), (left, bottom)])
        reports, hands = [], []
        for frame in VideoFile(labels.with_name(name)).frames():
            rest = detector.feed(frame.image, frame.t)
            hands.append((frame.t, detector.hand))
            if rest and rest.rearranged and not rest.covered:
                reports.append(rest.t)
        delays, spare = [], list(reports)
        for change in facts["changes"]:
            next_hand = min((start for start, _ in facts["hand"] if start > change), default=float("inf"))
            if found := [t for t in spare if change - _LABEL_SLACK <= t <= next_hand]:
                delays.append(found[0] - change)
                spare.remove(found[0])
        under_a_hand = sum(_within(t, facts["hand"]) for t in reports)
        for_a_shadow = sum(_within(t, facts.get("shadow_only", [])) for t in reports)
        flagged = [hand for t, hand in hands if _within(t, facts["hand"])]
        shadows = [hand for t, hand in hands if _within(t, facts.get("shadow_only", []))]
        print(
            f"  {name}: arrangements {len(delays)}/{len(facts['changes'])}, others {len(spare)}, "
            f"under a hand {under_a_hand}, for a shadow {for_a_shadow}, delays {[round(t, 2) for t in delays]}; "
            f"hand seen in {sum(flagged)}/{len(flagged)} frames with one, and {sum(shadows)}/{len(shadows)} of shadow"
        )


def _within(t: float, spans: list[list[float]]) -> bool:
    return any(start <= t <= end for start, end in spans)
