"""The shape of each game's stored state. `python -m tests.core.state_shapes` records that of any new format."""

import json
from pathlib import Path

from server.games import COMPANIONS

FOLDER = Path(__file__).parent.parent / "fixtures" / "state-shapes"
_NOT_SHAPE = {"title", "description", "default"}


def shape_file(rules):
    return FOLDER / f"{rules.kind}-{rules.format}.txt"


def shape_of(state):
    """One line for each path in the state's JSON. Class names, docstrings and the order of fields are left out."""
    schema = state.model_json_schema()
    return sorted(set(_lines(schema, "state", schema.get("$defs", {}), ())))


def _lines(schema, path, definitions, entered):
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in entered:
            yield from _lines(definitions[name], path, definitions, (*entered, name))
        return
    own = {key: value for key, value in schema.items() if key not in _NOT_SHAPE | {"$defs", "required"}}
    parts = [(f"{path}.{name}", part) for name, part in own.pop("properties", {}).items()]
    parts += [(path, part) for part in own.pop("anyOf", [])]
    parts += [(f"{path}[{index}]", part) for index, part in enumerate(own.pop("prefixItems", []))]
    for key, suffix in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", " keys")):
        if isinstance(own.get(key), dict):
            parts.append((path + suffix, own.pop(key)))
    if own.get("additionalProperties") is True:
        del own["additionalProperties"]
    if own or not parts:
        yield f"{path} {json.dumps(own, sort_keys=True)}"
    for inner_path, part in parts:
        yield from _lines(part, inner_path, definitions, entered)


if __name__ == "__main__":
    for companion in COMPANIONS.values():
        if not (file := shape_file(companion.rules)).exists():
            file.write_text("\n".join(shape_of(companion.rules.state)) + "\n", encoding="utf-8")
            print(f"Recorded {file.name}")
