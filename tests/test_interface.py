"""The Python functions against the API's routes."""

import json

import pytest

import deckodds

pytestmark = pytest.mark.usefixtures("few_games")


def routes(app):
    paths = app.api_doc["paths"]
    return {path: paths[path]["post"] for path in paths if path.startswith("/api/v1/") and "post" in paths[path]}


def function_and_schema(app, path):
    function = getattr(deckodds, path.removeprefix("/api/v1/").replace("/", "_").replace("-", "_"))
    schema = routes(app)[path]["requestBody"]["content"]["application/json"]["schema"]
    return function, app.api_doc["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)


def test_each_route_has_a_function_that_names_its_fields(app):
    assert len(routes(app)) > 10
    for path in routes(app).keys() - {"/api/v1/odds"}:
        function, schema = function_and_schema(app, path)
        assert function.__name__ in deckodds.__all__
        assert set(function.__doc__.rpartition(": ")[2].removesuffix(".").split(", ")) == set(schema["properties"])


def test_each_result_is_the_apis_reply_with_plain_tables(app, client):
    for path in routes(app).keys() - {"/api/v1/odds"}:
        function, schema = function_and_schema(app, path)
        request = {"decklist": "4 Opt\n56 Island"} if path == "/api/v1/deck" else schema.get("examples", [{}])[0]
        result = function(**request)
        assert result.to_dict() == client.post(path, json=request).json, path
        assert json.loads(json.dumps(result.tables)) == result.tables != {}, path
        assert all(name in repr(result) and name in result._repr_html_() for name in result.tables), path


def test_a_notebook_shows_names_as_text():
    result = deckodds.sweep(
        deck=[{"card": "<script>", "have": 4}], deck_size=60, question="other", vary="card:<script>"
    )
    assert "&lt;script&gt;" in result._repr_html_()
    assert "<script>" not in result._repr_html_()


def test_a_refusal_and_a_missing_attribute():
    with pytest.raises(deckodds.DeckoddsError, match="cannot hold"):
        deckodds.lands(lands=70)
    with pytest.raises(AttributeError):
        deckodds.lands().model_dump  # noqa: B018
