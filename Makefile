# Needs only Python 3.11 or later. Everything is installed into .venv.
PYTHON ?= python3
SEED ?= 0
PRESET ?=
BIN := .venv/bin
# Set to a pip constraints file to pin every version, as CI does.
CONSTRAINTS ?=
INSTALL := $(BIN)/python -m pip install --quiet $(if $(CONSTRAINTS),--constraint $(CONSTRAINTS))

# Only `make lint` needs Node.js.
BIOME := 2.6.11
RUNTIMES := src/fireteam/exports/runtimes
GDSCRIPT := $(wildcard examples/godot/*.gd experiments/*.gd benchmarks/*/*.gd $(RUNTIMES)/g*/*.gd tests/exports/*/*.gd)

# SMAX is timed under both, since which is faster depends on the CPU.
SMAX := benchmarks/.venv-jax-0.10.2 benchmarks/.venv-jax-0.5.3

WHEEL := .venv-wheel
OLDEST := .venv-oldest
# Between them, these use every library that the package needs.
OLDEST_TESTS := \
	tests/analysis/test_differences.py \
	tests/envs/test_copies.py::test_a_copy_of_a_pettingzoo_environment_is_told_that_it_lost \
	tests/bridges/test_doom.py::test_the_level_has_the_floor_on_the_right_of_every_wall \
	tests/bridges/test_gamebots_server.py::test_traces_and_paths_know_the_walls \
	tests/cli/test_commands.py \
	tests/level/test_check.py \
	tests/level/test_meshes.py \
	tests/level/test_pictures.py \
	tests/level/test_tiled.py \
	tests/studies/test_local_workers.py \
	tests/viewer/test_play.py

.PHONY: demo test test-oldest test-wheel lint bench docs digests

demo: .venv/installed
	$(BIN)/fireteam demo $(PRESET) --seed $(SEED)

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

# Each dependency at its lower bound. Old libraries set off each other's deprecation warnings, so none is an error.
test-oldest: .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --only-binary :all: --editable '.[test]'
	$(OLDEST)/bin/python -m pytest --override-ini filterwarnings= --disable-warnings $(OLDEST_TESTS)

# Both demos, from a wheel and in an empty folder, so that a file which the wheel lacks is missed.
test-wheel: .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(WHEEL)
	$(BIN)/uv build --quiet --wheel --out-dir $(WHEEL)/dist
	$(BIN)/uv pip install --quiet --python $(WHEEL) $(if $(CONSTRAINTS),--constraint $(CONSTRAINTS)) $(WHEEL)/dist/*.whl
	cd $(WHEEL)/dist && ../bin/fireteam demo --generations 2 --no-open && ../bin/fireteam demo guards --generations 1 --no-open

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports
	$(BIN)/gdlint $(GDSCRIPT)
	$(BIN)/gdformat --check $(GDSCRIPT)
	npx --yes @biomejs/biome@$(BIOME) ci --error-on-warnings

bench: .venv/installed-dev $(SMAX:%=%/installed)
	$(BIN)/python benchmarks/run.py --smax-python $(SMAX:%=%/bin/python) \
		$(if $(MAPS),--maps $(MAPS)) $(if $(RELEASE),--release $(RELEASE))

docs: .venv/installed
	$(BIN)/python -m docs.generate

# Pins the games and searches as they are now. Run it only when they are meant to change.
digests: .venv/installed-dev
	$(BIN)/python -m tests.match.pinned

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fireteam needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	@touch $@

benchmarks/.venv-jax-%/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet jaxmarl==0.2.0 jax==$*
	@touch $@
