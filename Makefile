PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check wheel-test bench screenshot setup

run: setup  ## open the window
	$(BIN)/python -m pacgui $(FILE)

test: setup  ## run the tests; they need no display
	$(BIN)/python -m compileall -q pacgui
	$(BIN)/python -m tests.tools.compile_solvers
	$(BIN)/python -m pytest -q -n auto --dist worksteal

check: setup  ## lint, format, types, import rules, and wheels for each system in the README
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.tools.supported_systems

wheel-test: setup  ## build the wheel, install it outside the checkout, and open the window from it
	$(BIN)/python -m tests.tools.try_wheel

bench: setup .venv/bench-installed  ## measure against peers, and write the tables in docs/performance.md
	$(BIN)/python -m tests.benchmarks.run $(ONLY)

screenshot: setup  ## remake the pictures in docs/
	$(BIN)/python -m tests.tools.screenshots

setup: .venv/installed
	@$(BIN)/python -m tests.tools.system_libraries

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

.venv/bench-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	touch $@
