"""Random commands of any game, made from the commands' own schemas. Most are well formed, and many break a rule."""

from functools import cache

_WORDS = ["red", "blue", "white", "yen", "coal", "vp", "step.money", "workers.1", "cell.0", "marker_moves"]


def random_command(rules, random):
    command = random.choice(sorted(rules.commands, key=lambda each: each.type_name))
    schema = _schema(command)
    return {"type": command.type_name, **_value(schema, schema.get("$defs", {}), random)}


@cache
def _schema(command):
    return command.model_json_schema()


def _value(schema, definitions, random):
    def inner(part):
        return _value(part, definitions, random)

    if "$ref" in schema:
        return inner(definitions[schema["$ref"].rpartition("/")[2]])
    if "anyOf" in schema:
        return inner(random.choice(schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return random.choice(schema.get("enum") or [schema["const"]])
    match schema.get("type"):
        case "object":
            fields = schema.get("properties", {})
            wanted = [name for name in fields if name in schema.get("required", ()) or random.random() < 0.6]
            return {name: inner(fields[name]) for name in wanted if name != "messages"}
        case "array" if "prefixItems" in schema:
            return [inner(part) for part in schema["prefixItems"]]
        case "array":
            fewest = schema.get("minItems", 0)
            length = min(fewest + random.choice([0, 0, 1, 2]), schema.get("maxItems", 9))
            return [inner(schema["items"]) for _ in range(length)]
        case "integer" | "number":
            number = max(schema.get("minimum", 0), 0) + random.choice([0, 0, 0, 1, 1, 1, 2, 2, 3, 5, -1])
            return int(min(number, schema.get("maximum", 99)))
        case "boolean":
            return random.random() < 0.4
        case "string" if "pattern" in schema:
            return f"k{random.randint(1, 9)}" + random.choice(["", "-gold" * ("gold" in schema["pattern"])])
        case "string":
            return random.choice(_WORDS)
    return None
