PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: demo test lint domains benchmark alfworld

# The whole way: templates, PDDL files, an outside planner, translation, the official simulator.
# Where Fast Downward has no wheel, pyperplan takes its place.
DEMO := $(VENV)/demo
DEMO_GOAL := inside(plate.69, dishwasher) and closed(dishwasher) and switched_on(dishwasher)
FAST_DOWNWARD = $(shell find $(VENV)/lib/*/site-packages/up_fast_downward -name fast-downward.py 2> /dev/null)
DEMO_DIALECT = $(if $(FAST_DOWNWARD),--dialect derived --prune,--dialect strips)
DEMO_PLANNER = $(if $(FAST_DOWNWARD),"$(abspath $(FAST_DOWNWARD))" --alias lama-first,-m pyperplan -s gbf -H hff)
DEMO_PLAN = $(if $(FAST_DOWNWARD),sas_plan,problem.pddl.soln)

demo: $(VENV)/.product
	$(BIN)/groundplan compile virtualhome/apartment --goal '$(DEMO_GOAL)' $(DEMO_DIALECT) --out $(DEMO)
	cd $(DEMO) && "$(abspath $(BIN))/python" $(DEMO_PLANNER) domain.pddl problem.pddl > planner.log
	cat $(DEMO)/$(DEMO_PLAN)
	$(BIN)/groundplan translate $(DEMO) $(DEMO)/$(DEMO_PLAN) --simulator official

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

# A Python for ALFWorld's official simulator, which cannot share groundplan's. Building it needs gcc, g++ and make.
ALFWORLD_VENV := .venv-alfworld
ALFWORLD_INSTALL := $(ALFWORLD_VENV)/bin/pip install --quiet --disable-pip-version-check --no-deps

alfworld: $(ALFWORLD_VENV)/.built
	@echo "export GROUNDPLAN_ALFWORLD_PYTHON='$(abspath $(ALFWORLD_VENV))/bin/python'"

$(ALFWORLD_VENV)/.built:
	$(PYTHON) -m venv $(ALFWORLD_VENV)
	$(ALFWORLD_INSTALL) fast-downward-textworld==20.6.4
	$(ALFWORLD_INSTALL) alfworld==0.4.2 textworld==1.8.0 jericho tatsu==5.8.3 hashids mementos termcolor tqdm \
		more_itertools networkx numpy pyyaml prompt_toolkit wcwidth
	touch $@

# The official simulator's wheel pins packages from 2019 that its graph simulator does not use.
$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	$(INSTALL) --no-deps virtualhome==2.3.0
	$(BIN)/python -m compileall -q compiler
	touch $@

$(VENV)/.tools: $(VENV)/.product
	$(INSTALL) --no-warn-conflicts --editable '.[dev,gym,planners,parquet,ray]'
	touch $@
