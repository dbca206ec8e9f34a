"""The API's description at /openapi.json: FastAPI's own, with each game's set-up and commands filled in."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel, Field, TypeAdapter

from core.game import Rules
from server.games import COMPANIONS
from server.play import amending

Schema = dict[str, Any]
STABLE_PATHS = (
    "/api/join",
    "/api/games",
    "/api/games/{game}",
    "/api/games/{game}/commands",
    "/api/games/{game}/steps",
    "/api/games/{game}/preview",
    "/api/games/{game}/rematch",
    "/api/games/{game}/delete",
    "/api/games/{game}/export",
    "/api/games/import",
    "/api/editions/{kind}",
    "/api/editions/{kind}/import",
    "/api/results.csv",
    "/api/backup",
    "/api/backup/restore",
    "/api/bin",
    "/api/bin/restore",
    "/api/bin/empty",
    "/api/games/{game}/photo",
    "/api/camera.jpg",
    "/api/camera/frames",
    "/api/stream",
)
_TAGS = [
    {"name": "stable", "description": "These keep working from one version to the next. Replies may gain keys."},
    {"name": "pages", "description": "Swampside's own pages use these. They may change."},
]
_API_VERSION = "1"


class Undo(BaseModel):
    """Takes back the last step, or with `whole_run` the quick run of taps on one thing that it ended."""

    type: Literal["undo"]
    whole_run: bool = False


class Redo(BaseModel):
    """Makes the last undone step again."""

    type: Literal["redo"]


class Amend(amending.Amend):
    """Changes or strikes out a past step. The later steps are judged again, and kept."""

    type: Literal["amend"]


class FollowValues(BaseModel):
    """Scores a finished game again, with the printed values as they are now."""

    type: Literal["follow_values"]


def describe(app: FastAPI) -> Schema:
    """Made at the first request for it, so that starting does not wait."""
    if app.openapi_schema is None:
        document = get_openapi(
            title="Swampside", version=_API_VERSION, routes=app.routes, tags=_TAGS, separate_input_output_schemas=False
        )
        document["paths"] = {path: item for path, item in document["paths"].items() if path.startswith("/api/")}
        for path, item in document["paths"].items():
            for operation in item.values():
                _finish_operation(path, operation)
        schemas = document["components"]["schemas"]
        for unused in ("HTTPValidationError", "ValidationError"):
            schemas.pop(unused, None)
        _add_games(schemas, {kind: companion.rules for kind, companion in COMPANIONS.items()})
        app.openapi_schema = document
    return app.openapi_schema


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def file_body(media_type: str, model: type[BaseModel] | None = None) -> Schema:
    """The `openapi_extra` of a route whose body is a file."""
    content = {media_type: {"schema": reference(model.__name__)} if model else {}}
    return {"requestBody": {"required": True, "content": content}}


def file_reply(media_type: str) -> dict[int | str, Schema]:
    """The `responses` of a route that answers with something other than JSON."""
    return {200: {"content": {media_type: {}}}}


def _finish_operation(path: str, operation: Schema) -> None:
    operation["tags"] = ["stable" if path in STABLE_PATHS else "pages"]
    responses = operation["responses"]
    responses.pop("422", None)  # A malformed request gets a refusal like any other, with the status 400.
    responses["default"] = {
        "description": "A refusal",
        "content": {"application/json": {"schema": reference("Refused")}},
    }
    if path.endswith(".jpg"):
        responses["200"]["content"] = {"image/jpeg": {}}


def _add_games(schemas: Schema, games: Mapping[str, Rules[Any]]) -> None:
    """Which commands a body may hold depends on the game in its path, so the route's own model cannot say."""
    for kind, rules in games.items():
        own = [command.json_model() for command in rules.command_types.values()]
        union: Any = reduce(or_, [*own, Undo, Redo, Amend, FollowValues])
        models: dict[str, Any] = {"Command": Annotated[union, Field(discriminator="type")], "Setup": rules.setup}
        for name, model in models.items():
            schema = TypeAdapter(model).json_schema(ref_template=reference(kind + ".{model}")["$ref"])
            schemas |= {f"{kind}.{part}": each for part, each in schema.pop("$defs", {}).items()}
            schemas[f"{kind}-{name}"] = schema
    schemas["Submission"]["properties"]["command"] = {"anyOf": [reference(f"{kind}-Command") for kind in games]}
    schemas["NewGame"]["properties"]["setup"] = {"anyOf": [reference(f"{kind}-Setup") for kind in games]}
    schemas["NewGame"]["properties"]["kind"]["enum"] = list(games)
