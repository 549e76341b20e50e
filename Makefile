PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-all test-install test-vm lint screens translations fonts hardware bench
.PHONY: format-pin site web test-web lint-web bench-web

run: $(VENV)/.runs
	$(BIN)/dixit-scorekeeper sim

test: $(VENV)/.tests
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not exhaustive"

# The quick tests and then the exhaustive ones.
test-all: test
	$(BIN)/python -m pytest -n auto --dist worksteal -m exhaustive

# From a wheel and from a git URL, each into a new venv.
test-install: $(VENV)/.tests
	$(BIN)/python -m pytest tests/system/install

# On a real kernel, in QEMU. Needs root on Debian 12: see docs/vm-proof.md.
CUTS ?= 30
SUITE ?= bookworm
VM ?= build/vm
test-vm: $(VENV)/.tests
	tests/system/vm/image/build.sh $(VM) $(SUITE)
	$(BIN)/python -m pytest tests/system/vm --verbose --image=$(VM)/$(SUITE) --cuts=$(CUTS)

# The card image and its update file: see docs/image-building.md.
.PHONY: image image-lock test-image test-sectors ci-image
KERNEL ?= debian
BUILD =
image: $(VENV)/.tests
	$(BIN)/python -m image --kernel $(KERNEL) $(if $(BUILD),--build $(BUILD)) $(IMAGE_FLAGS)

image-lock: $(VENV)/.tests
	$(BIN)/python -m image --lock

POWER_CUTS ?= 1000
# An emulated Pi often waits in real time, so two cores can carry three.
PIS ?= 3
test-image: image
	$(BIN)/python -m pytest tests/system/image -v -rfEP -n $(PIS) --dist loadgroup \
		--power-cuts=$(POWER_CUTS) -k '$(ONLY)'

# Ruins each erase block and each sector of the games' partition in turn. Needs e2fsprogs, and no image.
test-sectors: $(VENV)/.tests
	$(BIN)/python -m tests.unit.appliance.sweep

# As root on a bare Debian 12: builds the image, plays one round on it, and ruins some sectors.
ci-image: $(VENV)/.tests
	apt-get update -qq
	apt-get install -y -qq --no-install-recommends debian-archive-keyring e2fsprogs mtools
	$(BIN)/python -m pytest tests/unit/appliance
	$(MAKE) test-image IMAGE_FLAGS=--or-newest ONLY='test_one_round or test_quick'

# Everything that there is to download: see docs/releasing.md.
.PHONY: release release-tools test-release
release: site $(VENV)/.tests
	$(BIN)/python -m image --release build/site --downloads '$(DOWNLOADS)' $(IMAGE_FLAGS)

# As root on Debian or Ubuntu.
release-tools:
	apt-get update -qq
	apt-get install -y -qq --no-install-recommends debian-archive-keyring git \
		gcc-aarch64-linux-gnu gcc libc6-dev flex bison bc xz-utils
	web/needs.sh node npm

# Checks what `make release` last wrote, and boots its card.
test-release: $(VENV)/.tests
	$(BIN)/python -m pytest tests/system/image/release -v -rP -k '$(ONLY)'

# Records the picture of every screen again, and the pictures in the docs.
screens: $(VENV)/.tests
	$(BIN)/python -m tests.play.screens.record
	$(BIN)/python -m tests.play.setup.tour

# While the newest save format is unreleased, this records its pin and fixtures again.
format-pin: $(VENV)/.tests
	$(BIN)/python -m tests.unit.store.test_format_pin

# Carries new messages into the .po files, and compiles them.
translations: $(VENV)/.tests
	$(BIN)/python tools/catalogues.py

# Needs apt and npm, which fetch the source fonts.
fonts: $(VENV)/.runs
	$(BIN)/pip install --quiet fonttools brotli freetype-py
	mkdir -p build/fonts
	cd build/fonts && apt-get download xfonts-terminus xfonts-base xfonts-efont-unicode \
		&& for deb in *.deb; do dpkg-deb --extract $$deb .; done \
		&& npm pack $(foreach kind,sc jp,@fontsource/fusion-pixel-10px-proportional-$(kind)@5.3.0) \
		&& for archive in *.tgz; do tar --extract --file $$archive; done
	$(BIN)/python tools/build_fonts.py build/fonts

hardware:
	$(MAKE) -C hardware

bench: $(VENV)/.runs
	$(BIN)/python -m tests.benchmarks $(BENCH)

# The gadget in a browser. These need Node.js: see docs/browser.md.
PORT ?= 8030
JOBS ?= 2
site: $(VENV)/.runs web/node_modules/.installed
	$(BIN)/python -m web.builder build/site

web: $(VENV)/.runs web/node_modules/.installed
	$(BIN)/python -m web.builder build/site --serve $(PORT)

test-web: lint-web site $(VENV)/.web
	web/needs.sh chromium cjk-font firefox-esr WebKitWebDriver xvfb-run xauth
	$(BIN)/python -m pytest -n $(JOBS) --dist worksteal tests/system/browser/engines tests/system/browser/chromium

lint-web: web/node_modules/.installed
	cd web && npm run --silent lint

bench-web: site $(VENV)/.web
	web/needs.sh chromium
	$(BIN)/python -m tests.system.browser.benchmark

web/node_modules/.installed: web/package-lock.json
	web/needs.sh node npm
	cd web && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(VENV)/.web: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test,web]'
	@touch $@

lint: $(VENV)/.lints $(BIN)/actionlint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/shellcheck --external-sources --check-sourced .ci/run systemd/install.sh web/needs.sh \
		tests/system/vm/image/*.sh tests/system/vm/image/guest/*.sh
	$(BIN)/shellcheck image/init/* tests/system/image/guest/init tests/system/image/guest/shell
	$(BIN)/actionlint -shellcheck $(BIN)/shellcheck .github/workflows/*.yml

$(BIN)/actionlint: | $(BIN)/pip
	$(BIN)/python tools/get_actionlint.py $@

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
