# make demo   install into .venv, then generate and preview pages in demo/
# make test   install with the developers' tools and PyTorch, then run the tests
# make quick  the tests that are not marked slow, in under a minute
# make test-vision   the tests that need torchvision, in an environment of their own (5.5 GB)
# make gpu-check     check training and segmenting on a CUDA GPU, and write gpu-check.md
# make lint   check style, types and the direction of imports

PYTHON ?= python3
BIN := .venv/bin
SPREAD := --numprocesses auto --maxprocesses 4 --dist worksteal
GPU_CHECK = benchmarks/gpu_check.py $(OPTIONS)

.PHONY: demo test quick test-vision gpu-check lint

demo: demo-slides demo-lecture demo-historical demo-manuscript
	@echo "Open demo/slides.png, demo/lecture.png, demo/historical.png, demo/manuscript.png, or the .html galleries beside them."

# The folder is made anew, since docsynth overwrites no dataset that another version wrote.
demo-%: .venv/base-installed
	rm -rf demo/$* demo/$*.png demo/$*.html
	$(BIN)/docsynth generate --profile $* --count 48 --out demo/$*
	$(BIN)/docsynth preview demo/$* --out demo/$*.png
	$(BIN)/docsynth preview demo/$* --out demo/$*.html

test: .venv/dev-installed
	$(BIN)/pytest $(SPREAD)

quick: .venv/dev-installed
	$(BIN)/pytest $(SPREAD) -m "not slow"

test-vision: .venv-vision/installed
	.venv-vision/bin/pytest -m vision tests/models/networks tests/models/train tests/project

# A GPU machine often has a torch of its own and no network, so .venv is only the second choice.
gpu-check:
	@if $(PYTHON) -P -c 'import docsynth_models.train.run, pytest' 2>/dev/null; then $(PYTHON) $(GPU_CHECK); \
	else echo "$(PYTHON) lacks docsynth[train] or pytest; using .venv" && $(MAKE) .venv/dev-installed && $(BIN)/python $(GPU_CHECK); fi

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/base-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

.venv/dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e ".[dev]"
	touch $@ .venv/base-installed

# torchvision imports only beside the torch that it was built with.
.venv-vision/installed: pyproject.toml
	$(PYTHON) -m venv .venv-vision
	.venv-vision/bin/pip install -e ".[vision]" torch==2.14.1 torchvision==0.29.1 pytest hypothesis
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "docsynth needs Python 3.11 or later; try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
