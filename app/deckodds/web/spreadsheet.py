"""CSV that a spreadsheet shows as it was meant: text is never run as a formula or turned into a date."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

# Where lists are parted by semicolons or tabs, a spreadsheet may start a new cell at one, quoted or not.
_FORMULA_STARTS = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])""")
_LIKE_A_DATE = re.compile(r"\s*\d+([-/]\d+)+\s*")
_SIGNS_THAT_MAKE_NO_DATE = str.maketrans("-/", "–⁄")
_TELLS_EXCEL_IT_IS_UTF8 = "\ufeff"


def csv_file(lines: Iterable[Sequence[float | str | None]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in line] for line in lines)
    return _TELLS_EXCEL_IT_IS_UTF8 + out.getvalue()


def _cell(value: float | str | None) -> Decimal | str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return Decimal(f"{value:.15g}")
    if _LIKE_A_DATE.fullmatch(value):
        return value.translate(_SIGNS_THAT_MAKE_NO_DATE)
    return _FORMULA_STARTS.sub("'", value)
