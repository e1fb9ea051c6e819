PYTHON ?= python3
BIN := .venv/bin
PLUGINS := $(patsubst %/pyproject.toml,%,$(wildcard plugins/*/pyproject.toml))
# These drive Linux devices, and cannot be installed elsewhere.
ifneq ($(shell uname -s),Linux)
PLUGINS := $(filter-out plugins/fbdev plugins/gpm plugins/keyevent,$(PLUGINS))
endif

.PHONY: run test lint bench dist clean

run: .venv/installed
	@$(BIN)/cursedcraft $(ARGS)

test: .venv/installed
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy cursedcraft $(wildcard plugins/*/cursedcraft_*)
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m benchmarks $(ARGS)

# Each wheel is built from its sdist, which names no path in this checkout.
dist: .venv/installed
	rm -rf dist
	for project in . $(PLUGINS); do $(BIN)/python -m build --outdir dist $$project || exit 1; done

clean:
	rm -rf .venv dist

.venv/installed: pyproject.toml $(PLUGINS:%=%/pyproject.toml)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -e ".[dev]" $(PLUGINS:%=-e %)
	touch $@
