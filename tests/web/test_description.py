"""The OpenAPI document says what the routes do."""

import re

import pytest
from pydantic import ValidationError

from deckodds.schema.fields import Request


@pytest.fixture(scope="module")
def document(app):
    return app.test_client().get("/api/openapi.json").json


def test_every_route_lists_its_refusals_and_every_post_its_body(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            assert {"200", "422", "429", "503"} <= set(operation["responses"]), path
            assert ("requestBody" in operation) == (method == "post"), path


def test_every_reference_leads_somewhere(client, document):
    names = re.findall(r'"#/([^"]+)"', client.get("/api/openapi.json").text)
    assert set(names) <= {f"components/schemas/{name}" for name in document["components"]["schemas"]}


def requests(model=Request):
    for kind in model.__subclasses__():
        yield kind
        yield from requests(kind)


def is_too_large(model, field, value):
    try:
        model.model_validate({field: value})
    except ValidationError as error:
        return any(found["loc"] == (field,) and found["type"] == "less_than_equal" for found in error.errors())
    return False


def test_every_maximum_is_the_one_in_force(document):
    schemas = document["components"]["schemas"]
    maxima = [
        (model, field, int(option["maximum"]))
        for model in requests()
        for field, described in schemas.get(model.__name__, {}).get("properties", {}).items()
        for option in described.get("anyOf", [described])
        if "maximum" in option
    ]
    assert len(maxima) > 40
    assert [(m, f) for m, f, most in maxima if is_too_large(m, f, most) or not is_too_large(m, f, most + 1)] == []
