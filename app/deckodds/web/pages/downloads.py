"""A page's chart or table as a file, and the picture that a chat shows for its link."""

import io
import textwrap

from flask import Response, abort, render_template

from deckodds.web.figures.charts import Chart
from deckodds.web.hosting.admission import request_budget
from deckodds.web.pages.page import Headline, Page
from deckodds.web.pages.views import linked_state
from deckodds.web.templating import folder

_LETTERS_IN_A_TITLE_LINE, _LETTERS_IN_A_NOTE_LINE = 42, 72
_MOST_NOTE_LINES = 30

_STEPS_FOR_A_PREVIEW = 70_000

_SIZE, _MARGIN = (1200, 630), 70
_BACKGROUND, _INK, _ACCENT, _MUTED = "#0d4354", "#ffffff", "#ffc857", "#bfdfdc"


def download(kind: type[Page], key: str, extension: str) -> Response:
    page = kind(linked_state(kind), request_budget())
    if (key, extension) == ("preview", "png"):
        page.budget.spend(_STEPS_FOR_A_PREVIEW)
        return Response(
            preview_png(page.solve()), mimetype="image/png", headers={"Cache-Control": "public, max-age=86400"}
        )
    page.headline = page.solve()
    page.elaborate()
    chart = page.charts.get(key)
    if extension == "svg" and chart:
        response = Response(svg_file(chart, page.caption), mimetype="image/svg+xml")
    elif extension == "csv" and (table := chart.table if chart else page.tables.get(key)):
        response = Response(table.as_csv(page.caption), mimetype="text/csv")
    else:
        abort(404)
    response.headers["Content-Disposition"] = f'attachment; filename="deckodds-{kind.name}-{key}.{extension}"'
    return response


def svg_file(chart: Chart, page_assumptions: str) -> str:
    notes = [chart.assumptions or page_assumptions, str(chart.simulated or ""), chart.band_note]
    if chart.kind == "heat" and chart.unit == "percent":
        notes.insert(0, "The figures are percentages.")
    # SVG does not wrap text. The description has all of a note that is cut short.
    lines = [
        line for note in notes for line in textwrap.wrap(note, _LETTERS_IN_A_NOTE_LINE, max_lines=_MOST_NOTE_LINES)
    ]
    title = textwrap.wrap(chart.title, _LETTERS_IN_A_TITLE_LINE, max_lines=3)
    return render_template(
        "charts/file.svg", chart=chart, title=title, notes=lines, description=" ".join(notes).strip()
    )


def preview_png(headline: Headline) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", _SIZE, _BACKGROUND)
    pen = ImageDraw.Draw(image)

    def write(text: str, top: int, size: int, colour: str, most_lines: int = 1, bold: bool = False) -> None:
        # The bundled font has û and ≥, which Pillow's own lacks.
        font = ImageFont.truetype(
            folder("static") / "vendor/dejavu/DejaVuSans.ttf", size, layout_engine=ImageFont.Layout.BASIC
        )
        lines = [""]
        for word in text[:400].split():
            if lines[-1] and pen.textlength(f"{lines[-1]} {word}", font) > _SIZE[0] - 2 * _MARGIN - size:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word[:40]}".strip()
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [lines[most_lines - 1] + "…"]
        pen.multiline_text(
            (_MARGIN, top), "\n".join(lines), colour, font, spacing=size // 3, stroke_width=size // 45 * bold
        )

    pen.rectangle((0, 0, 18, _SIZE[1]), _ACCENT)
    write("Deckodds", 44, 36, _MUTED)
    write(headline.big, 92, 135, _ACCENT, bold=True)
    write(headline.small, 250, 36, _MUTED)
    write(headline.question, 322, 40, _INK, most_lines=3)
    write(headline.assumptions, 510, 27, _MUTED, most_lines=2)
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
