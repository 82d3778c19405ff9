"""The routes of the pages. A new tool's page is one module here and one line in `PAGES`."""

from flask import Flask, render_template, request

from deckodds.web.forms.examples import form_examples, gallery, language_examples, lesson
from deckodds.web.pages import views
from deckodds.web.pages.deck.advice import CardAdvicePage
from deckodds.web.pages.deck.compare import ComparePage
from deckodds.web.pages.deck.improve import ImprovePage
from deckodds.web.pages.deck.land_count import LandCountPage
from deckodds.web.pages.deck.report import DeckPage
from deckodds.web.pages.downloads import download
from deckodds.web.pages.long_work import first_progress, is_live
from deckodds.web.pages.page import Page
from deckodds.web.pages.rows.calculator import CalculatorPage
from deckodds.web.pages.rows.union import UnionPage
from deckodds.web.pages.studies.lands import LandsPage
from deckodds.web.pages.studies.opening_hand import OpeningHandPage
from deckodds.web.pages.studies.sligh import SlighPage
from deckodds.web.pages.studies.sources import SourcesPage
from deckodds.web.pages.views import onward

STUDIES: tuple[type[Page], ...] = (LandsPage, SourcesPage, OpeningHandPage, SlighPage, UnionPage)
_DECK_PAGES: tuple[type[Page], ...] = (DeckPage, CardAdvicePage, ImprovePage, LandCountPage, ComparePage)
PAGES: tuple[type[Page], ...] = (CalculatorPage, *_DECK_PAGES, *STUDIES)
MENU = {"/": "Calculator", "/deck": "Deck", "/studies": "Studies", "/help": "Help"}


def current_menu_item() -> str:
    """The path of the item that this page stands under."""
    if request.path in ("/examples", *(kind.path for kind in STUDIES)):
        return "/studies"
    return f"/{request.path.split('/')[1]}"


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        menu=MENU, current_menu_item=current_menu_item, onward=onward, first_progress=first_progress, is_live=is_live
    )
    for kind in PAGES:
        app.add_url_rule(kind.path, kind.name, views.show, defaults={"kind": kind})
        app.add_url_rule(kind.path, f"{kind.name}-post", views.submit, defaults={"kind": kind}, methods=["POST"])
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
