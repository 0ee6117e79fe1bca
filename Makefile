# Each target sets up what it needs in .venv. Only Python 3.11+, a C compiler and make are assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet
PYTEST := $(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal
# These take minutes, so they have a target of their own.
C_CHECKS := tests/csrc tests/analysis/solver/test_sweep_against_search.py \
	tests/analysis/test_built_in_simulations.py
C_FILES := $(shell find csrc -name '*.[ch]')
NATIVE := setup.py $(C_FILES) $(wildcard csrc/*.py)

.PHONY: demo test c-checks plain clang arm windows lint docs package bench clean

demo: $(VENV)/.built
	$(BIN)/python examples/demo.py

test: $(VENV)/.with-test $(VENV)/.built
	$(PYTEST) $(addprefix --ignore ,$(C_CHECKS))

c-checks: $(VENV)/.with-test $(VENV)/.built
	$(PYTEST) --dist loadgroup $(C_CHECKS)

plain: $(VENV)/.with-test
	.ci/check-plain $(BIN)

# Needs clang and python3.14, or CLANG and NEWEST_PYTHON to name them. ARGS go to pytest.
clang:
	.ci/check-clang $(ARGS)

# Needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
arm:
	.ci/check-arm

# Needs micromamba, and Debian's gcc-mingw-w64-x86-64, wine and wine64. ARGS go to pytest.
windows: $(VENV)/.with-test
	.ci/check-windows $(BIN) $(ARGS)

lint: $(VENV)/.with-lint $(VENV)/.built
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(C_FILES) $(wildcard tests/csrc/*.[ch])

docs: $(VENV)/.with-lint $(VENV)/.built
	$(BIN)/sphinx-build -q -W --keep-going -b doctest docs build/doctest
	$(BIN)/sphinx-build -q -W --keep-going -b html docs build/html

package: $(VENV)/.with-lint
	.ci/check-package $(BIN)

bench: $(VENV)/.with-bench $(VENV)/.built
	$(BIN)/python -m pytest -q benchmarks

clean:
	rm -rf $(VENV) build dist src/*.egg-info src/pokerrules/_native/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.built: pyproject.toml $(NATIVE) | $(BIN)/python
	$(PIP) -e .
	@touch $@

# Installing an extra builds the library too.
$(VENV)/.with-%: pyproject.toml | $(BIN)/python
	$(PIP) -e '.[$*]'
	@touch $@ $(VENV)/.built
