PYTHON ?= python3
BIN := .venv/bin
# A test often waits for a server or the disk, so three workers keep two cores busy.
WORKERS ?= 3
# Without cached bytecode, each worker and each process that a test starts compiles the source again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n $(WORKERS) --dist worksteal

.PHONY: demo quick test test-all lint messages docs screenshots bench phone

demo: .venv/installed
	$(BIN)/renonce demo

# tests/conftest.py says which tests each of these three runs.
quick: .venv/installed-dev
	RENONCE_TESTS=quick $(PYTEST) -m "not slow and not ci_only"

test: .venv/installed-dev
	$(PYTEST) -m "not ci_only"

test-all: .venv/installed-dev
	$(PYTEST)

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

docs: .venv/installed
	$(BIN)/python .ci/commands.py

screenshots: .venv/installed-dev
	$(BIN)/python .ci/screenshots.py

.venv/installed: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements-dev.txt -e .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
