"""One module or package a tool: a typed request in, a typed result out."""
