PYTHON ?= python3
VENV ?= .venv
HOST ?= 127.0.0.1
PORT ?= 8000
JOBS ?= auto

BOUNDS_CHECKED = $(addprefix tests/simulator/,test_kernel.py test_simulation.py test_deck_play.py)

.PHONY: run test test-kernel lint bench

run: $(VENV)/.installed
	$(VENV)/bin/deckodds serve --host $(HOST) --port $(PORT)

# The simulator compiles first, or the tests that have time limits would wait for it.
# A file's tests stay in one process, so that its servers and browser start once.
test: $(VENV)/.installed-dev
	$(VENV)/bin/deckodds compile
	$(VENV)/bin/pytest --numprocesses $(JOBS) --dist loadfile

# As plain Python, then compiled with bounds checks, which have a cache folder of their own.
test-kernel: $(VENV)/.installed-dev
	NUMBA_DISABLE_JIT=1 $(VENV)/bin/pytest tests/simulator/test_kernel.py
	NUMBA_BOUNDSCHECK=1 $(VENV)/bin/pytest $(BOUNDS_CHECKED)

lint: $(VENV)/.installed-dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

bench: $(VENV)/.installed-dev
	$(VENV)/bin/python -m benchmarks $(PARTS)

$(VENV)/.installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement requirements.txt --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed requirements-dev.txt
	$(VENV)/bin/pip install --quiet --requirement requirements-dev.txt
	touch $@
