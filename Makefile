PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

LOWEST ?= $(VENV)/lowest

.PHONY: demo test lint lowest wheel-check

demo: $(VENV)/.installed
	$(BIN)/ordersql demo

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo --no-cache
	$(BIN)/sqlfluff lint --processes 0 .

# Between them, these call every library that ordersql depends on.
LOWEST_TESTS := tests/read tests/cli tests/plot tests/evaluate tests/order/test_searches.py \
	tests/order/test_categorical.py tests/order/test_encoder.py tests/expansion/test_thesaurus.py \
	tests/loader/test_parser.py tests/test_cluster.py

# Tests the oldest releases that pyproject.toml allows. uv does not read pip's settings by itself.
lowest: $(VENV)/.installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	@set -e; \
	index=$$($(BIN)/pip config list | sed -n "s/^[^.]*\.index-url='\(.*\)'/\1/p" | head -n 1); \
	if [ -n "$$index" ]; then export UV_DEFAULT_INDEX="$$index"; fi; \
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct \
		--editable '.[all]'; \
	$(BIN)/uv pip install --quiet --python $(LOWEST) hypothesis pytest pytest-xdist
	find $(VENV)/lib/*/site-packages -maxdepth 1 -name 'en_core_web_sm*' \
		-exec cp -r {} $(LOWEST)/lib/*/site-packages \;
	$(LOWEST)/bin/pytest -n auto --dist loadfile $(LOWEST_TESTS)

# Installs the wheel in a new environment, and runs the demo away from the checkout.
wheel-check: $(VENV)/.installed-dev
	set -e; folder=$$(mktemp -d); trap 'rm -rf "$$folder"' EXIT; \
	$(BIN)/python -m build --outdir "$$folder" >/dev/null; \
	$(PYTHON) -m venv "$$folder/env"; \
	"$$folder/env/bin/pip" install --quiet --no-compile "$$folder"/*.whl; \
	cd "$$folder" && env/bin/ordersql demo

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/.installed
