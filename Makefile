PYTHON ?= python3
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
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("micnn needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/.installed-%: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --editable '.[$*]'
	touch .venv/.installed $@
