"""How the calculator's rows follow the user's list, and the list its rows."""

from deckodds.errors import DeckoddsError
from deckodds.model.game import GAMES
from deckodds.schema.deals import HouseRules, usual_mulligan
from deckodds.schema.forms import game_of
from deckodds.schema.links import State
from deckodds.tools.deck.reading import ReadList
from deckodds.web.forms import topics
from deckodds.web.forms.games import drop_what_does_not_apply, look_at_a_yugioh_hand
from deckodds.web.forms.list_rows import deck_of, rows_from_list
from deckodds.web.forms.lists import read_form_list
from deckodds.web.pages.rows.page import RowsPage

_OF_ANOTHER_QUESTION = ("upto", "vary", "against", "spread", "target", "method", *HouseRules.model_fields)


class ListRowsPage(RowsPage):
    """The field `listed` says that the rows came from the list. Rows typed by hand are never replaced unasked."""

    def act(self, action: str) -> None:
        verb, _, question = action.partition(":")
        if verb == "paste":
            self._paste()
        elif verb == "use_list":
            self._use_list(question)
        super().act(action)

    def _paste(self) -> None:
        """A list that does not say what game it is for is read for the game that was chosen."""
        listing = State({"decklist": self.state["paste"]})
        try:
            read = read_form_list(listing, self.budget)
            if self.state["game"] and self._keeps_game_for(read):
                listing.fields["game"] = self.state["game"]
                read = read_form_list(listing, self.budget)
        except DeckoddsError as error:
            raise DeckoddsError(error.code, error.message, "paste") from None
        self.workspace.share(topics.LIST, listing)
        self._follow(read, keep_facts=True)
        self.state.fields["paste"], self.focus = "", "rows.0.need.0"
        self.notices += [*read.decklist.guesses, *read.decklist.notices]
        self.notices += [f"Left out: {line.text}. {line.reason}" for line in read.decklist.left_out]
        if sideboard := sum(card.have for card in read.decklist.sideboard):
            self.notices.append(f"The sideboard of {sideboard} is not drawn. It stays in your list.")
        for unknown in read.decklist.unknown:
            guess = f" Did you mean {unknown.suggestions[0]}?" if unknown.suggestions else ""
            place = "It is in the sideboard." if unknown.zone == "sideboard" else "It still counts as a row."
            self.notices.append(f"“{unknown.card}” is not a card that we know. {place}{guess}")

    def _keeps_game_for(self, read: ReadList) -> bool:
        own_game, chosen = read.decklist.own_game, game_of(self.state)
        if own_game and not (chosen.is_magic and GAMES[own_game].is_magic):
            return False
        # A Commander game that came with the last list does not outlast it.
        return not (self.state["listed"] and self.state["game"] == "commander" and not read.commanders)

    def _use_list(self, question: str) -> None:
        if listing := self.workspace.topic(topics.LIST):
            read = read_form_list(listing, self.budget)
            if not self.state["listed"]:
                self._follow(read)
            if question and not (self.workspace.topic(topics.MULLIGANS) or State())["keep"]:
                # A report has a usual rule where a question has none.
                rule = usual_mulligan(read.deck, GAMES[read.game], self.state["seat"] != "draw")
                self.state.fields["keep"] = rule.keep if rule else ""
            self.is_example = False
        if question:
            # The report's figure is for the deck alone, with nothing left over from another question.
            self.state.fields |= {"question": question} | dict.fromkeys(_OF_ANOTHER_QUESTION, "")
            self.state.hand = []
            for line in self.state.rows:
                line.drawn = line.gone = line.in_play = line.range = ""

    def _follow(self, read: ReadList, keep_facts: bool = False) -> None:
        before = self.state
        if self.has_example_rows():
            before = State(before.fields)
        self.state = rows_from_list(read, before, keep_facts)
        if before["game"] != self.state["game"]:
            look_at_a_yugioh_hand(self.state, before, self.start)
            self.notices += drop_what_does_not_apply(self.state)
        self.square_up()

    @property
    def offers_list(self) -> bool:
        """Rows that were typed here stay when a list is pasted elsewhere, until the user says otherwise."""
        return not self.state["listed"] and self.workspace.topic(topics.LIST) is not None

    def take_up(self, topic: str, value: State) -> None:
        if topic == topics.GAME and not (self.has_own_rows() or self.state["listed"]):
            before, game = State(dict(self.state.fields)), game_of(value)
            self.state.fields |= {"game": value["game"], "deck_size": str(game.usual_library)}
            self.state.rows = self.example_in(game)
            self.square_up()
            look_at_a_yugioh_hand(self.state, before, self.start)
        elif topic != topics.LIST:
            super().take_up(topic, value)
        elif self.state["listed"] or not self.has_own_rows():
            self._follow(read_form_list(value, self.budget))

    def topics(self) -> dict[str, State]:
        found, deck = super().topics(), self.deck
        if deck and game_of(self.state).is_magic:
            found |= topics.land_count(deck.size, deck.count(deck.of_type("Land")))
        is_whole_deck = deck and not deck.other and any(card.aliases for card in deck.cards)
        if self.state["listed"] or (is_whole_deck and self.workspace.topic(topics.LIST) is None):
            cards = deck_of(self.state)
            found |= {topics.ROWS: cards} if cards else {}
        return found

    def typed_state(self) -> State:
        return super().linked_state()

    def linked_state(self) -> State:
        """A list that is pasted but not yet used is no part of the question."""
        state = self.typed_state()
        return State(state.fields | {"paste": ""}, state.rows, state.hand) if state["paste"] else state
