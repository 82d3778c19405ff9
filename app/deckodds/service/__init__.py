"""One module a tool: a typed request in, a typed result out."""
