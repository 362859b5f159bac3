# Each target sets up what it needs: uv goes in .tools/, and the locked packages in .venv/.
PYTHON ?= python3
SCENARIO ?= scenarios/d6-courier.toml
UV := .tools/bin/uv
RUN := $(UV) run --locked --all-extras --python $(PYTHON)

.PHONY: run test lint bench reports lab

run: $(UV)
	$(UV) run --locked --no-dev --python $(PYTHON) analyzer run $(SCENARIO)

test: $(UV)
	$(RUN) pytest -n auto

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

bench: $(UV)
	$(RUN) python -m benchmarks

reports: $(UV)
	$(RUN) python reports/build.py

lab: $(UV)
	$(RUN) analyzer lab

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
