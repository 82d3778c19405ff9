"""Fields as HTML. A page has dozens, and these are several times faster than WTForms' own widgets or a macro."""

from collections.abc import Mapping
from html import escape

from markupsafe import Markup
from wtforms import Field, SelectField, TextAreaField

from deckodds.errors import DeckoddsError


def options(choices: Mapping[str, str], chosen: str) -> Markup:
    return Markup(
        "".join(
            [
                f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(label)}</option>'
                for value, label in choices.items()
            ]
        )
    )


def labelled(field: Field, error: DeckoddsError | None, css: str = "") -> Markup:
    """The field with its label, and the page's refusal beside it if it is the one at fault."""
    name, typed, hints = field.name, field.data or "", field.render_kw or {}
    attributes = f'id="{name}" name="{name}"' + "".join([f' {key}="{escape(value)}"' for key, value in hints.items()])
    message = ""
    if error and error.field == name:
        attributes += ' aria-invalid="true" aria-describedby="error"'
        message = f'<p class="error" id="error">{escape(error.message)}</p>'
    if isinstance(field, SelectField):
        assert isinstance(field.choices, dict)
        control = f"<select {attributes}>{options(field.choices, typed)}</select>"
    elif isinstance(field, TextAreaField):
        # Browsers drop one line break after the tag, which must not be the user's.
        control = f"<textarea {attributes}>\n{escape(typed)}</textarea>"
    else:
        control = f'<input {attributes} value="{escape(typed)}">'
    description = field.description and f"<small>{escape(str(field.description))}</small>"
    label = f'<label for="{name}">{escape(str(field.label.text))}</label>'
    return Markup(f'<div class="field {field.type} {css}">{label}{control}{description}</div>{message}')
