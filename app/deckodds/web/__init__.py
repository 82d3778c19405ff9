"""The web layer: the only one that knows Flask."""

from importlib.metadata import version

from flask import Flask
from flask_openapi import Info, OpenAPI

from deckodds import limits
from deckodds.web import api, errors, pages, templating
from deckodds.web.hosting import admission, front
from deckodds.web.hosting.settings import Settings


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    app = OpenAPI(
        __name__,
        info=Info(title="Deckodds", version=version("deckodds"), description="Exact chances of drawing what you need."),
        doc_ui=False,
        validation_error_model=errors.Refusal,
        validation_error_callback=api.refuse_invalid,
        static_folder=None,
        template_folder=templating.folder("templates"),
    )
    app.openapi_version = "3.1.0"
    app.config.update(MAX_CONTENT_LENGTH=limits.BODY_BYTES, MAX_FORM_MEMORY_SIZE=None, MAX_FORM_PARTS=20 * limits.ROWS)
    for part in (templating, errors, api, pages):
        part.install(app)
    admission.install(app, settings)
    front.install(app, settings)
    return app
