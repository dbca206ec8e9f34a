"""One game as a JSON file, with its round pictures."""

import base64
import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from core.game import Rules
from core.messages import msg
from server.errors import Refusal
from server.play.file_formats import GAME, LARGEST_FILE
from server.play.games import ID_PATTERN, Games
from server.play.merging import DamagedImport, Merged, merge_game
from server.play.timeline import Timeline
from server.storage.games import Step, Time
from server.storage.pictures import Pictures, RoundEdge, RoundPicture, photo_key

MOST_STEPS = 100_000
_MOST_PICTURES = 2_000
_ROOM_TO_SPARE = 100
_JPEG_START = b"\xff\xd8"


class PictureInFile(BaseModel):
    round: int = Field(ge=0, lt=10**9)
    edge: RoundEdge
    table: str = Field(max_length=255)
    at: Time
    jpeg: Annotated[str, Field(json_schema_extra={"contentEncoding": "base64"})]
    replaced: bool = False
    """A retake has replaced this photo, and Undo may go back to it."""


class GameFile(BaseModel):
    """One game, whole."""

    format: Literal["swampside-game"]
    version: int
    id: str = Field(pattern=ID_PATTERN)
    game: str
    game_format: int = Field(ge=1)
    steps: list[Step] = Field(min_length=1)
    pictures: list[PictureInFile] = Field(default=[], max_length=_MOST_PICTURES)
    pictures_left_out: int = Field(default=0, ge=0, lt=10**9)
    """The oldest pictures are left out if the file would otherwise be too large to import."""


def export_game(games: Games, game: str) -> dict[str, Any]:
    listing = games.rows.listing(game)
    steps = list(_with_mends_packed(games.rules(listing.kind), games.rows.steps(game)))
    file = GameFile(**GAME.header, id=game, game=listing.kind, game_format=listing.format, steps=steps)
    content = file.model_dump(mode="json")
    if len(steps) > MOST_STEPS or (size := len(json.dumps(content))) > LARGEST_FILE - _ROOM_TO_SPARE:
        raise Refusal(
            msg("This game is too long to be imported from one file. Move it with a backup instead."), status=409
        )
    if pictures := Pictures(games.rows.database).of_game(game):
        kept = list(_newest_that_fit(pictures, LARGEST_FILE - size - _ROOM_TO_SPARE))[::-1]
        content |= {"pictures": kept, "pictures_left_out": len(pictures) - len(kept)}
    return content


def import_game(games: Games, data: bytes) -> Merged:
    content = GAME.read(data)
    if isinstance(content.get("steps"), list) and len(content["steps"]) > MOST_STEPS:
        raise Refusal(msg("This game has more than {n:,} steps. Move it with a backup instead.", n=MOST_STEPS))
    try:
        file = GameFile.model_validate(content)
        pictures = [_decoded(picture) for picture in file.pictures]
    except ValueError:
        raise DamagedImport from None
    merged = merge_game(games, file.id, file.game, file.game_format, file.steps, pictures)
    return merged._replace(pictures_left_out=merged.pictures_left_out + file.pictures_left_out)


def _with_mends_packed(rules: Rules[Any], steps: list[Step]) -> Iterator[Step]:
    """Version 2 of the database stored the rest of the log with every mend, which can outgrow a file."""
    if not any(step.rewrite and step.rewrite.steps for step in steps):
        yield from steps
        return
    timeline = Timeline.replay(rules, steps[:1])
    yield steps[0]
    for step in steps[1:]:
        if step.rewrite and step.rewrite.steps:
            step = step.model_copy(update={"rewrite": timeline.rewrite_to(step.rewrite.kept, step.rewrite.steps)})
        timeline = timeline.then(step)
        yield step


def _newest_that_fit(pictures: list[RoundPicture], room: int) -> Iterator[dict[str, Any]]:
    for each in pictures[::-1][:_MOST_PICTURES]:
        jpeg = base64.b64encode(each.jpeg).decode()
        edge: RoundEdge = "start" if each.moment == "start" else "end"
        in_file = PictureInFile(
            round=each.round, edge=edge, table=each.profile, at=each.at, jpeg=jpeg, replaced=each.moment != edge
        )
        entry = in_file.model_dump(exclude_defaults=True)
        room -= len(json.dumps(entry)) + len(", ")
        if room < 0:
            return
        yield entry


def _decoded(picture: PictureInFile) -> RoundPicture:
    jpeg = base64.b64decode(picture.jpeg, validate=True)
    if not jpeg.startswith(_JPEG_START):
        raise ValueError("not a JPEG")
    return RoundPicture(
        picture.round, photo_key(jpeg) if picture.replaced else picture.edge, picture.table, picture.at, jpeg
    )
