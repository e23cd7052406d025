PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint messages bench phone

demo: .venv/installed
	$(BIN)/renonce demo

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

phone: .venv/installed
	$(BIN)/python -m renonce.adapters.phone.builder build/phone build/phone-parts

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

# After changing a message: run this, translate what it added to the .po file, and run it again.
messages: .venv/installed-dev
	$(BIN)/python .ci/messages.py

.venv/installed: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements-dev.txt -e .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
