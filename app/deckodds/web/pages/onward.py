"""Links from one page to another, which hand on the workspace."""

from flask import g, request

from deckodds import limits
from deckodds.forms.workspace import PARAMETER, Workspace

_ROOM_FOR_THE_REST = 400


def handed_workspace() -> Workspace:
    """The workspace that came with this request. Links are made from it, with whatever the page then adds."""
    if "workspace" not in g:
        g.workspace = Workspace.from_tokens(request.values.get(PARAMETER, ""))
    workspace: Workspace = g.workspace
    return workspace


def onward(link: str) -> str:
    """A page's path or permalink as an address that carries the workspace, or as much of it as an address can."""
    if "workspace_token" not in g:
        # An error page may be about a body that cannot be read, so it looks at the address alone.
        workspace = g.get("workspace") or Workspace.from_tokens(request.args.get(PARAMETER, ""))
        g.workspace_token = workspace.short_token(limits.LINK_LENGTH - _ROOM_FOR_THE_REST)
    if not g.workspace_token or len(link) + len(g.workspace_token) > limits.LINK_LENGTH:
        return request.script_root + link
    address, _, fragment = link.partition("#")
    path, _, query = address.partition("?")
    # The workspace goes first, since a permalink must end in its version.
    address = f"{request.script_root}{path}?{PARAMETER}={g.workspace_token}"
    return address + (f"&{query}" if query else "") + (f"#{fragment}" if fragment else "")
