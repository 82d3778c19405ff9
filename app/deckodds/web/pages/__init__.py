"""The routes of the pages. A new tool's page is one module here and one line in `PAGES`."""

from flask import Flask, render_template, request

from deckodds.forms.examples import form_examples, gallery, language_examples, lesson
from deckodds.web.pages import views
from deckodds.web.pages.calculator import CalculatorPage
from deckodds.web.pages.card_advice import CardAdvicePage
from deckodds.web.pages.compare import ComparePage
from deckodds.web.pages.deck import DeckPage
from deckodds.web.pages.downloads import download
from deckodds.web.pages.improve import ImprovePage
from deckodds.web.pages.land_count import LandCountPage
from deckodds.web.pages.lands import LandsPage
from deckodds.web.pages.long_work import first_progress, with_progress
from deckodds.web.pages.onward import onward
from deckodds.web.pages.opening_hand import OpeningHandPage
from deckodds.web.pages.page import Page
from deckodds.web.pages.sligh import SlighPage
from deckodds.web.pages.sources import SourcesPage
from deckodds.web.pages.union import UnionPage

PAGES: tuple[type[Page], ...] = (
    CalculatorPage,
    DeckPage,
    CardAdvicePage,
    ImprovePage,
    LandCountPage,
    ComparePage,
    LandsPage,
    SourcesPage,
    OpeningHandPage,
    SlighPage,
    UnionPage,
)
STUDIES: tuple[type[Page], ...] = (LandsPage, SourcesPage, OpeningHandPage, SlighPage, UnionPage)
MENU = {"/": "Calculator", "/deck": "Deck", "/studies": "Studies", "/help": "Help"}


def current_menu_item() -> str:
    """The path of the item that this page stands under."""
    if request.path in ("/examples", *(kind.path for kind in STUDIES)):
        return "/studies"
    return f"/{request.path.split('/')[1]}"


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        menu=MENU, current_menu_item=current_menu_item, onward=onward, first_progress=first_progress
    )
    for kind in PAGES:
        app.add_url_rule(kind.path, kind.name, with_progress(views.show), defaults={"kind": kind})
        app.add_url_rule(
            kind.path, f"{kind.name}-post", with_progress(views.submit), defaults={"kind": kind}, methods=["POST"]
        )
        files = f"/files/{kind.name}/<key>.<any(csv,svg,png):extension>"
        app.add_url_rule(files, f"{kind.name}-file", download, defaults={"kind": kind})

    @app.route("/studies")
    def studies() -> str:
        return render_template("studies.html", title="Studies", studies=STUDIES)

    @app.route("/examples")
    def examples() -> str:
        return render_template("examples/page.html", title="Examples", gallery=gallery(), lesson=lesson())

    @app.route("/help")
    def help_page() -> str:
        return render_template(
            "help/page.html", title="Help", examples=language_examples(), form_examples=form_examples()
        )
