PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# The tests start Designlab dozens of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run lan test test-slow test-next-year test-hosting release-fixtures bench lint format

run: .venv/.installed
	$(BIN)/designlab serve $(ARGS)

lan: .venv/.installed
	$(BIN)/designlab serve --lan $(ARGS)

test: .venv/.installed-dev
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-slow: .venv/.installed-dev
	$(BIN)/pytest -n 2 -m slow $(ARGS)

# The tests that read stored dates or the clock.
test-next-year: .venv/.installed-dev
	$(BIN)/pytest --days-ahead 366 -n 2 --dist loadfile $(ARGS) \
		tests/releases tests/library tests/tables tests/playtests tests/journal tests/formats \
		tests/web/feedback tests/web/imports

# Run it under .ci/with-postgres.
test-hosting: .venv/.installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -m slow $(ARGS) \
		tests/browser/test_hosted.py tests/server/test_settings.py tests/library/backup tests/releases \
		tests/web/test_bin_for_two.py tests/library/test_search_index.py \
		tests/web/access/test_form_walk.py $(addprefix tests/web/,groups nights offline packs pitch reviews)

release-fixtures: .venv/.installed-dev
	$(BIN)/python -m tests.releases.make

bench: .venv/.installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

format: .venv/.installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Designlab needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Designlab into .venv; the first time takes a minute."
	$(INSTALL) -e .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev,postgres]'
	@touch $@ .venv/.installed

.venv/.installed-bench: .venv/.installed-dev
	$(INSTALL) -e '.[bench]'
	@touch $@
