"""Reading a page's HTML without a browser."""

from html.parser import HTMLParser
from urllib.parse import quote_plus

JSON = {"Accept": "application/json"}
TOOLS = ["/", "/union", "/sligh", "/lands", "/opening-hand", "/deck", "/sources"]
QUICK_LIST = "25 Island\n35 Cancel"
"""Its goal is only mana, so its player learns at once."""
QUICK_DECK = f"/deck?decklist={quote_plus(QUICK_LIST)}&v=2"
QUICK_CURVE = "/sligh?deck_size=40&lands=17&drop1=9&drop2=9&turn=2&v=2"
QUICK_TOOLS = [{"/deck": QUICK_DECK, "/sligh": QUICK_CURVE}.get(path, path) for path in TOOLS]
DECK_TABS = [QUICK_DECK.replace("?", f"/{tab}?") for tab in ("advice", "improve", "compare")]
TWO_HANDS = (
    "/?row=1:1/:Black+Lotus&row=4:/1:Mana+Vault&row=4:1/1:Goblin+Mutant&row=20:1/2:Mountain"
    "&deck_size=60&upto=2&unit=turn&seat=draw&v=1"
)

_EMPTY = {"input", "meta", "link", "img", "br"}


class Html(HTMLParser):
    """`form` holds what a browser would submit, and `texts` the text inside each element with an id."""

    def __init__(self, response):
        super().__init__()
        self.tags, self.form, self.texts, self._open = [], {}, {}, []
        self.feed(response.text)
        self.texts = {name: " ".join(text.split()) for name, text in self.texts.items()}

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.append((tag, attributes))
        if tag == "input" and "name" in attributes and attributes.get("type") != "file":
            if attributes.get("type") != "checkbox" or "checked" in attributes:
                assert attributes["name"] not in self.form
                self.form[attributes["name"]] = attributes["value"]
        elif tag == "option" and self._open[-1][0] == "select":
            name = self._open[-1][1]["name"]
            if name not in self.form or "selected" in attributes:
                self.form[name] = attributes["value"]
        if tag not in _EMPTY:
            self._open.append((tag, attributes))

    def handle_endtag(self, tag):
        assert self._open.pop()[0] == tag

    def handle_data(self, data):
        for tag, attributes in self._open:
            if "id" in attributes:
                self.texts[attributes["id"]] = self.texts.get(attributes["id"], "") + data
            if tag == "textarea":
                self.form[attributes["name"]] = data.removeprefix("\n")

    def links(self):
        return [attributes["href"] for tag, attributes in self.tags if tag == "a"]

    def meta(self, name):
        return next(attributes["content"] for _, attributes in self.tags if attributes.get("property") == name)

    def invalid(self):
        return [attributes["name"] for _, attributes in self.tags if attributes.get("aria-invalid")]


def submit(client, path, changes, **options):
    """Open the page, change some fields, and send its form."""
    form = Html(client.get(path)).form | changes
    return client.post(path.partition("?")[0], data=form, **options)
