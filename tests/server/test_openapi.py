"""/openapi.json describes the API, and the manual agrees with it."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from server.games import COMPANIONS
from server.services import Services
from tests.core.nenuphar_table import setup
from tests.server.client import Client
from tests.site import serving

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "api.md").read_text(encoding="utf-8")
IN_EVERY_GAME = {"undo", "redo", "learn", "amend", "follow_values"}
SENT_BY_THE_TABLE = {"see", "photo"}
SETUPS = {"nenuphar": setup(), "namiji": {"players": ["Ann"]}, "nippon": {"players": ["Ann", "Ben"]}}
SETUPS["drills"] = {"players": [{"colour": "red"}]}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(Services(tmp_path_factory.mktemp("api"), demo=True)) as site, Client(site.url) as client:
        yield client


@pytest.fixture(scope="module")
def spec(api):
    return api.get("/openapi.json").json()


def resolved(spec, schema):
    return spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def commands(spec, kind):
    mapping = spec["components"]["schemas"][f"{kind}-Command"]["discriminator"]["mapping"]
    return {name: resolved(spec, {"$ref": ref}) for name, ref in mapping.items()}


def own_fields(schema):
    return set(schema["properties"]) - {"type", "overrule", "learn"}


def words_within(spec, node):
    """The names of the fields and the allowed values, at any depth."""
    if isinstance(node, list):
        return {word for each in node for word in words_within(spec, each)}
    if not isinstance(node, dict):
        return set()
    node = resolved(spec, node)
    return {*node.get("properties", ()), *node.get("enum", ()), *words_within(spec, list(node.values()))}


def assert_fits(spec, schema, value):
    Draft202012Validator(schema | {"components": spec["components"]}).validate(value)


def section(text, heading):
    return re.split(r"\n#+ ", text.split(f"# {heading}\n")[1])[0]


def test_the_description_is_valid_openapi(spec):
    validate(spec)


def test_the_manual_lists_the_stable_routes_and_no_others(spec):
    routes = re.findall(r"`(GET|POST) (/api/[^`?]+)", section(MANUAL, "Routes"))
    listed = {(method.lower(), path.replace("ID", "{game}").replace("KIND", "{kind}")) for method, path in routes}
    operations = ((method, path, each) for path, item in spec["paths"].items() for method, each in item.items())
    assert listed == {(method, path) for method, path, each in operations if each["tags"] == ["stable"]}


def test_every_json_reply_and_body_is_typed(spec):
    for path, item in spec["paths"].items():
        for operation in item.values():
            for part in (operation["responses"]["200"], operation.get("requestBody", {"content": {"none": {}}})):
                assert part["content"], path
                if "application/json" in part["content"] and operation["tags"] == ["stable"]:
                    assert resolved(spec, part["content"]["application/json"]["schema"])["properties"], path


@pytest.mark.parametrize(("kind", "heading"), [("nenuphar", "Nenuphar Jazz"), ("namiji", "Namiji")])
def test_the_manual_lists_each_command_with_its_fields(spec, kind, heading):
    rows = "".join(line for line in section(MANUAL, heading).splitlines() if line.startswith("|"))
    listed = {name: set(re.findall(r"\w+", fields)) for name, fields in re.findall(r"`(\w+)(?:\((.*?)\))?`", rows)}
    real = {name: own_fields(schema) for name, schema in commands(spec, kind).items()}
    assert listed == {name: fields for name, fields in real.items() if name not in IN_EVERY_GAME | SENT_BY_THE_TABLE}


@pytest.mark.parametrize(("kind", "heading"), [("nenuphar", "Nenuphar Jazz"), ("namiji", "Namiji")])
def test_the_manual_names_each_field_of_a_setup(spec, kind, heading):
    named = set(re.findall(r"`(\w+)`", section(MANUAL, heading).partition("\n|")[0]))
    assert own_fields(spec["components"]["schemas"][f"{kind}-Setup"]) <= named


def test_nippons_page_lists_each_command_and_only_real_fields(spec):
    text, real, listed = (
        section((DOCS / "nippon.md").read_text(encoding="utf-8"), "Commands"),
        commands(spec, "nippon"),
        set(),
    )
    for names, fields in re.findall(r"^\| (`.*?) \|(.*)\|$", text, re.MULTILINE):
        listed |= set(names := re.findall(r"`(\w+)`", names))
        assert set(re.findall(r"`(\w+)`", fields)) <= words_within(spec, [real[name] for name in names]), names
    assert listed == set(real) - IN_EVERY_GAME


@pytest.mark.parametrize("kind", COMPANIONS)
def test_real_requests_and_replies_fit_their_schemas(api, spec, kind):
    def call(method, path, body=None, status=200):
        operation = spec["paths"][path][method]
        if body:
            assert_fits(spec, operation["requestBody"]["content"]["application/json"]["schema"], body)
        reply = api.request(method, path.format(game=kind, kind=kind), json=body)
        described = operation["responses"].get(str(status), operation["responses"]["default"])
        assert reply.status_code == status
        assert_fits(spec, described["content"]["application/json"]["schema"], reply.json())
        return reply.json()

    call("post", "/api/games", {"id": kind, "kind": kind, "setup": SETUPS[kind]})
    command = call("get", "/api/games/{game}")["prompt"]["choices"][0]["command"]
    assert_fits(spec, {"$ref": f"#/components/schemas/{kind}-Command"}, command)
    for id, status in (("first", 200), ("late", 409)):
        call("post", "/api/games/{game}/commands", {"id": id, "seen": 1, "command": command}, status)
    call("post", "/api/games/import", call("get", "/api/games/{game}/export"))
    call("post", "/api/editions/{kind}/import", call("get", "/api/editions/{kind}"))
    for method, path in (("get", "/api/games"), ("post", "/api/games/{game}/delete"), ("get", "/api/bin")):
        call(method, path)
    call("get", "/api/games/{game}", status=404)


@pytest.mark.parametrize("content_type", [None, "application/x-www-form-urlencoded", "text/plain"])
def test_the_manuals_curl_lines_work_whatever_the_content_type(host, content_type):
    lines = re.findall(r"^curl localhost:8000(\S+) -d '(.*)'$", MANUAL, re.MULTILINE)
    for path, body in lines:
        assert host.post(path, content=body, headers={"Content-Type": content_type} if content_type else {}).is_success
    assert host.game(json.loads(lines[0][1])["id"])["revision"] == len(lines) == 2
