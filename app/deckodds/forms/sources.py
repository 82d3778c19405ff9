"""The form at `/sources`."""

from deckodds.budget import Budget
from deckodds.forms.fields import text_of
from deckodds.forms.links import permalink
from deckodds.forms.state import State
from deckodds.tools.sources import Sources, SourcesRequest, sources


def sources_reply(request: SourcesRequest, budget: Budget) -> Sources:
    state = State({name: text_of(value) for name, value in request})
    return sources(request, budget).model_copy(update={"permalink": permalink("/sources", state)})
