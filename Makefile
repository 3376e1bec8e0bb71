PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: run test lint test-installed

run: .venv/.installed
	$(BIN)/micnn dashboard

test: .venv/.installed-test
	$(BIN)/pytest

lint: .venv/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Installs the wheel, then the last commit by its git URL, outside the checkout, and uses them.
test-installed: .venv/.installed-test
	$(BIN)/pytest -m installed tests/browser/test_installed.py

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || { echo "micnn needs $(PYTHON). Install it, or name it: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/.installed-%: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --editable '.[$*]'
	touch .venv/.installed $@
