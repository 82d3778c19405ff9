"""The picture that a chat shows for a permalink."""

import io

from deckodds.web.assets import folder
from deckodds.web.pages.page import Headline

STEPS = 70_000

_SIZE, _MARGIN = (1200, 630), 70
_BACKGROUND, _INK, _ACCENT, _MUTED = "#0d4354", "#ffffff", "#ffc857", "#bfdfdc"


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
