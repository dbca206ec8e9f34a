"""A table's calibration and the rounds that its players checked, as the files of a test table."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from calibration.profile import Profile
from hardware.photos import decode_photo, encode_jpeg
from server.storage.games import GameRows
from server.storage.pictures import Pictures, is_checked
from server.table.sightings import WIDTH, team_colour
from vision.reading import PADS

_JPEG = b"\xff\xd8"


def table_files(id: str, profile: Profile, pictures: Pictures, games: GameRows) -> Iterator[tuple[str, bytes]]:
    for step, data in profile.pictures.items():
        yield f"calibration/{step}.jpg", data if data.startswith(_JPEG) else encode_jpeg(decode_photo(data), 95)
    yield "calibration/taps.json", json.dumps(profile.taps.to_json()).encode()
    colours = {team_colour(name): name for name in profile.model.colours}
    truth: list[dict[str, Any]] = []
    for game, round in pictures.rounds_of(id):
        scored = games.tallies(game).get(str(round))
        if not (scored and is_checked(scored) and colours.keys() >= scored["thrown"].keys()):
            continue
        if shown := pictures.showing(game, round, (frog.get("key") for frog in scored["frogs"])):
            start, end = pictures.get(game, round, "start"), shown.jpeg
            name = f"round{len(truth) + 1:04}"
            start_name = f"{name}-start.jpg" if start else None
            if start and start_name:
                yield start_name, start
            yield f"{name}-end.jpg", end
            thrown = {colours[colour]: count for colour, count in scored["thrown"].items()}
            answer = _answer(scored, colours, decode_photo(end).shape[1] / WIDTH)
            truth.append({"start": start_name, "thrown": thrown, "rounds": [{"image": f"{name}-end.jpg", **answer}]})
    yield "truth.json", json.dumps(truth, indent=1).encode()


def _answer(scored: dict[str, Any], colours: dict[str, str], scale: float) -> dict[str, Any]:
    frogs = [frog for frog in scored["frogs"] if frog["colour"] in colours]
    pads = {pad: Counter(colours[frog["colour"]] for frog in frogs if frog["place"] == pad) for pad in PADS}
    thrown = Counter({colours[colour]: count for colour, count in scored["thrown"].items()})
    return {
        "pads": pads,
        "bottom": thrown - sum(pads.values(), Counter[str]()),
        # A doubt that nobody was asked about leaves the true answer unknown.
        "clear": not any(frog["doubted"] or (frog["hidden"] and frog["place"] in PADS) for frog in frogs),
        "all_seen": len(frogs) == thrown.total() and all(frog["xy"] and not frog["hidden"] for frog in frogs),
        "corrected": scored["corrected"],
        "frogs": [
            {
                "colour": colours[frog["colour"]],
                "pad": frog["place"] if frog["place"] in PADS else None,
                "xy": frog["xy"] and [round(value * scale, 1) for value in frog["xy"]],
                "corrected": frog["corrected"],
            }
            for frog in frogs
        ],
    }
