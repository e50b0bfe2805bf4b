# make play    build, serve and open the game (ARGS="--port 9000 --no-open" passes options)
# make build   write the static site to build/web
# make test    every check and test; `make lint`, `make unit` and `make browser` are its parts
# make browsers   the core journey in Firefox and WebKit, installed if need be
# make nat     direct online play between two NATs made of network namespaces (Linux, as root)
# make bench   every speed and size figure, in under an hour (PARTS="cpu start" picks parts)
#              AGAINST=COMMIT adds comparisons with that commit; PARTS=regress-quick is the shortest
# make upgrade AGAINST=COMMIT   stored data moved in the real page: killed, full, and beside that version
# make soak    20 minutes of bot play in the page, then a million random events
# make screenshots   every screen in build/screenshots, and the pictures and animation in docs

PYTHON ?= python3
BIN := .venv/bin
DRIVERS := .venv/drivers

.PHONY: upgrade nat bench soak screenshots play build test lint unit browser browsers chromium mosquitto other-browsers clean
.NOTPARALLEL:

# Many tests start a new Python, and without stored bytecode each would compile the game again.
unexport PYTHONDONTWRITEBYTECODE

play: .venv/installed
	$(BIN)/tetraglow $(ARGS)

build: .venv/installed
	$(BIN)/tetraglow build $(ARGS)

test: lint unit browser

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

unit: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2

# Building first shows the runtime's progress, which pytest would hide.
browser: .venv/installed-dev chromium mosquitto build
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/browser

screenshots: .venv/installed-dev chromium build
	$(BIN)/python -m tests.browser.screenshots
	$(BIN)/python -m tests.animation

bench: .venv/installed-dev chromium build
	$(BIN)/python -m tests.bench $(if $(AGAINST),--against "$(AGAINST)") $(PARTS)

soak: .venv/installed-dev chromium build
	$(BIN)/python -m tests.bench.soak

# Without -noreset, the display restarts as each browser closes, and may refuse the next one.
browsers: .venv/installed-dev other-browsers mosquitto build
	PATH="$$PATH:$(CURDIR)/$(DRIVERS)/bin" xvfb-run -a -s "-screen 0 1400x900x24 -noreset" \
	  $(BIN)/pytest tests/other_browsers

upgrade: .venv/installed-dev chromium build
	AGAINST="$(AGAINST)" $(BIN)/pytest --numprocesses 2 tests/upgrade

nat: .venv/installed-dev chromium mosquitto other-browsers build
	@(for name in ip nft sysctl turnserver; do command -v $$name || exit; done) >/dev/null || \
	  $(call apt_install,coturn iproute2 nftables procps,This needs Debian.)
	PATH="$$PATH:$(CURDIR)/$(DRIVERS)/bin" $(BIN)/pytest tests/nat

# $(call apt_install,PACKAGES,ADVICE WHERE THERE IS NO APT)
apt_install = { \
	command -v apt-get >/dev/null || { echo "$(2)" >&2; exit 1; }; \
	echo "Installing $(1) with apt ..."; \
	sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	$$sudo apt-get update -qq && $$sudo env DEBIAN_FRONTEND=noninteractive \
	  apt-get install -y -qq --no-install-recommends $(1); }

chromium:
	@command -v "$${TETRAGLOW_CHROMIUM:-chromium}" >/dev/null || \
	  $(call apt_install,chromium,Install Chromium or set TETRAGLOW_CHROMIUM to its path.)

mosquitto:
	@PATH="$$PATH:/usr/sbin" command -v mosquitto >/dev/null || \
	  $(call apt_install,mosquitto,Install the MQTT broker Mosquitto.)

# Debian has no geckodriver.
other-browsers: | $(BIN)/pip
	@(for name in firefox-esr WebKitWebDriver xvfb-run xauth; do command -v $$name || exit; done) \
	  >/dev/null || $(call apt_install,firefox-esr webkit2gtk-driver xvfb xauth,This needs Debian.)
	@command -v geckodriver >/dev/null || test -x $(DRIVERS)/bin/geckodriver || { \
	  command -v micromamba >/dev/null || { \
	    echo "Install geckodriver, or micromamba to fetch it." >&2; exit 1; }; \
	  echo "Installing geckodriver with micromamba ..."; \
	  micromamba create --yes --quiet --prefix $(CURDIR)/$(DRIVERS) \
	    --override-channels --channel conda-forge geckodriver; }

clean:
	rm -rf build prepared.json static/runtime-*

# Each stamp is written last, so an interrupted install is done again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  echo "Install Python 3.11 or later, or name it: make PYTHON=python3.13" >&2; exit 1; }
	@echo "Creating .venv ..."
	@$(PYTHON) -m venv .venv || { \
	  echo "Python's venv module is needed. On Debian: apt-get install python3-venv" >&2; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing the game's packages ..."
	@$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing the game's packages and the test tools ..."
	@$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed
