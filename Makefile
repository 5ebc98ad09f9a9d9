PYTHON ?= python3
BIN := .venv/bin
EXAMPLES := systems-of-equations fractions apostrophes
TEST_MODEL := HuggingFaceTB/SmolLM2-135M-Instruct

.PHONY: demo test lint record

demo: .venv/.local
	$(BIN)/lessonlab optimize systems-of-equations

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright

# Record the bundled runs again, as after a change to a prompt, the judge or the loop.
record: .venv/.local
	set -e; scratch=$$(mktemp -d); for name in $(EXAMPLES); do \
	  $(BIN)/lessonlab optimize $$name --model local --out $$scratch/$$name; \
	  rm -rf data/runs/$$name; mkdir -p data/runs/$$name; \
	  (cd $$scratch/$$name; cp run.json recording.jsonl result.json solutions.json worksheet.md "$(CURDIR)/data/runs/$$name"); \
	done; rm -r $$scratch

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.local: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[local]'
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[local,dev]'
	$(BIN)/python -c "from lessonlab.llm import Model, Prompt; Model('local/$(TEST_MODEL)', cache='.venv').ask(Prompt((('user', 'Hello'),), max_tokens=1))"
	touch $@ .venv/.local
