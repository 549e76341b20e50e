PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-vm lint

run: $(VENV)/.runs
	$(BIN)/dixit-scorekeeper sim

test: $(VENV)/.tests
	$(BIN)/python -m pytest -n auto

# On a real kernel, in QEMU. Needs root on Debian 12: see docs/vm-proof.md.
CUTS ?= 30
SUITE ?= bookworm
VM ?= build/vm
test-vm: $(VENV)/.tests
	tests/vm/image/build.sh $(VM) $(SUITE)
	$(BIN)/python -m pytest tests/vm --verbose --image=$(VM)/$(SUITE) --cuts=$(CUTS)

lint: $(VENV)/.lints
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/shellcheck --external-sources --check-sourced .ci/run systemd/install.sh \
		tests/vm/image/*.sh tests/vm/image/guest/*.sh

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test]'
	@touch $@

$(VENV)/.lints: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test,lint]'
	@touch $@
