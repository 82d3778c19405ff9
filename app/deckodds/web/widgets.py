"""Fields as HTML. A page has dozens, and these are several times faster than WTForms' own widgets or a macro."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from markupsafe import Markup
from wtforms import Field, SelectField, TextAreaField


def options(choices: Mapping[str, str], chosen: str) -> Markup:
    listed = [
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(label)}</option>'
        for value, label in choices.items()
    ]
    return Markup("".join(listed))


def labelled(field: Field, css: str, typed: str, refusal: str, choices: Mapping[str, str] | None) -> Markup:
    """The field with its label, what was typed into it, and any refusal of that. `choices` replace its own."""
    if typed or refusal or choices:
        return _labelled(field, css, typed, refusal, choices)
    return _untouched(field, css)


@lru_cache(maxsize=256)
def _untouched(field: Field, css: str) -> Markup:
    return _labelled(field, css, "", "", None)


def _labelled(field: Field, css: str, typed: str, refusal: str, choices: Mapping[str, str] | None) -> Markup:
    name, hints = field.name, field.render_kw or {}
    attributes = f'id="{name}" name="{name}"' + "".join([f' {key}="{escape(value)}"' for key, value in hints.items()])
    if refusal:
        attributes += ' aria-invalid="true" aria-describedby="error"'
    if isinstance(field, SelectField):
        assert isinstance(field.choices, dict)
        control = f"<select {attributes}>{options(choices or field.choices, typed)}</select>"
    elif isinstance(field, TextAreaField):
        # Browsers drop one line break after the tag, which must not be the user's.
        control = f"<textarea {attributes}>\n{escape(typed)}</textarea>"
    else:
        control = f'<input {attributes} value="{escape(typed)}">'
    description = field.description and f"<small>{escape(str(field.description))}</small>"
    label = f'<label for="{name}">{escape(str(field.label.text))}</label>'
    message = refusal and f'<p class="error" id="error">{escape(refusal)}</p>'
    return Markup(f'<div class="field {field.type} {css}">{label}{control}{description}</div>{message}')
