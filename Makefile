PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := $(VENV)/.installed

.PHONY: setup run test lint bench fuzz wheels clean

setup: $(INSTALLED)

$(BIN):
	$(PYTHON) -m venv $(VENV)

# Installing compiles the C core, so a change to it installs again.
$(INSTALLED): pyproject.toml $(wildcard setup.py csrc/*.[ch] csrc/*.py toolchain/*.py) | $(BIN)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[test,lint]"
	touch $@

run: setup
	$(BIN)/ohscript replay formulas/six-max.ohf examples/session.txt

test: setup
	$(BIN)/python -m compileall -q ohscript
	$(BIN)/python -m pytest -q -n auto --dist worksteal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[bench]"
	$(BIN)/python -m benchmarks

fuzz: setup
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[fuzz]"
	$(BIN)/python -m fuzz

wheels: | $(BIN)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check "build>=1.4" "setuptools>=77"
	$(BIN)/python -m toolchain.wheels

clean:
	rm -rf $(VENV) build dist ohscript.egg-info ohscript/_core.*.so ohscript/_core.*pyd
