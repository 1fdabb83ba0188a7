PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: demo test lint domains benchmark

demo: $(VENV)/.product
	$(BIN)/groundplan plan scenes/virtualhome/apartment.json --simulator official \
		--goal 'inside(plate.69, dishwasher) and closed(dishwasher) and switched_on(dishwasher)'

test: $(VENV)/.tools
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites each domains/<world>/domain.pddl from its rules.
domains: $(VENV)/.product
	$(BIN)/python -m tests.pddl.published_domains

benchmark: $(VENV)/.product
	$(BIN)/python -m benchmarks.run $(ARGS)

# The official simulator's wheel pins packages from 2019 that its graph simulator does not use.
$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	$(INSTALL) --no-deps virtualhome==2.3.0
	$(BIN)/python -m compileall -q compiler
	touch $@

$(VENV)/.tools: $(VENV)/.product
	$(INSTALL) --no-warn-conflicts --editable '.[dev,planners,parquet,ray]'
	touch $@
