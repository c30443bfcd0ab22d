PYTHON ?= python3
BIN := .venv/bin
# Installing compiles them.
CATALOGUES := $(wildcard device/spytable/locale/*/LC_MESSAGES/*.po)
QUICK := tests/device/rules tests/device/settings/test_load.py tests/device/test_game_records.py \
	tests/device/engine/test_dealer.py tests/device/engine/test_player_commands.py \
	tests/device/engine/test_timers.py tests/fixtures tests/hardware/test_key_panel.py \
	tests/hardware/test_led_driver.py tests/journeys/test_standard_game.py tests/test_docs.py

.PHONY: help quick play demo test lint sketch gallery monkey faults bench translations compiled
.PHONY: images housing check-container check-kmsdrm check-arm64 clean

play: compiled ## Play, with the key panel in a second window
	$(BIN)/spytable play

demo: compiled ## Play a game with no screen, and save pictures of it in build/demo
	$(BIN)/spytable demo --out build/demo

test: .venv/installed-dev compiled ## Run the tests
	$(BIN)/pytest -q -n auto --dist worksteal

quick: .venv/installed-dev compiled ## Run the fast tests, in under 30 seconds
	$(BIN)/pytest -q -n auto $(QUICK)

lint: .venv/installed-dev ## Run ruff, mypy, the import rules and ESLint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	NODE_PATH=/usr/share/nodejs eslint --format unix display/spytable_web/pages

sketch: .venv/installed ## Draw one ink card large and small: make sketch NAME=croc-piano
	@$(BIN)/python display/tools/show_sketch.py $(NAME) --out build/sketch.png

gallery: .venv/installed-dev ## Draw every screen into build/gallery
	PYTHONPATH=tests $(BIN)/python -m support.gallery build/gallery

images: .venv/installed-dev ## Draw the manual's screen.png, cards.png and reveal.webp afresh
	PYTHONPATH=tests $(BIN)/python -m support.manual_images docs/images

housing: ## Draw the manual's pictures of the key panel's housing, with OpenSCAD
	for panel in strip matrix; do \
		openscad -q -o docs/images/housing-$$panel.png -D "panel=\"$$panel\"" -D 'part="exploded"' \
			--imgsize 400,620 --camera 0,0,100,62,0,25,680 --colorscheme Tomorrow hardware/housing.scad || exit; \
	done

monkey: .venv/installed-dev compiled ## Make random touches and presses on every screen
	PYTHONPATH=tests $(BIN)/python -m support.monkey

faults: .venv/installed-dev compiled ## Kill, damage and starve temporary tables
	PYTHONPATH=tests $(BIN)/python -m faults

bench: compiled ## Measure the speed
	$(BIN)/spytable bench

translations: .venv/installed-dev ## Update the catalogues, and list what is untranslated
	$(BIN)/python device/tools/translations.py

help: ## List these targets
	@sed -n 's/^\([a-z0-9 -]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "%-14s %s\n", $$1, $$2 }'

# Where Python is told to keep no bytecode, every process would compile the source afresh.
compiled: .venv/installed
	@$(BIN)/python -m compileall -q device display hardware

# Each needs root, and makes a Debian system of its own: see docs/install.md.
check-container check-kmsdrm check-arm64: ## Try the installer, as root
	systemd/checks/$(@:check-%=%)

clean: ## Remove .venv and all that was built
	rm -rf .venv build dist

# Debian ships venv without pip unless python3-venv is there; an outside pip can fill the gap.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Spytable needs Python 3.11 or newer. Name one: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -m venv .venv >/dev/null 2>&1 || \
		{ $(PYTHON) -m venv --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install -q pip; } || \
		{ echo "This Python cannot make a virtual environment. Try: sudo apt install python3-venv"; exit 1; }

.venv/installed: pyproject.toml $(CATALOGUES) | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/installed-dev: pyproject.toml $(CATALOGUES) | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/installed
