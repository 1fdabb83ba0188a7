PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test lint domains benchmark

demo: $(VENV)/.ready
	$(BIN)/groundplan plan scenes/virtualhome/apartment.json --simulator official \
		--goal 'inside(plate.69, dishwasher) and closed(dishwasher) and switched_on(dishwasher)'

test: $(VENV)/.ready
	$(BIN)/pytest --numprocesses auto

lint: $(VENV)/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites each domains/<world>/domain.pddl from its rules.
domains: $(VENV)/.ready
	$(BIN)/python -m tests.pddl.published_domains

benchmark: $(VENV)/.ready
	$(BIN)/python -m benchmarks.run

# The official simulator's wheel pins packages from 2019 that its graph simulator does not use.
$(VENV)/.ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps virtualhome==2.3.0
	$(BIN)/python -m compileall -q compiler
	touch $@
