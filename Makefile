# Everything uses the release profile and the whole workspace, so that burn is built only once.

SHELL := bash
.NOTPARALLEL:
.PHONY: run build tools refit test lint format bindings package check-package android ios check-mobile check-windows ui setup setup-tests

# scripts/setup.sh puts its Python packages here, and Node when the system lacks it.
export COPYCHESS_TOOLS ?= $(HOME)/.cache/copychess
export PATH := $(COPYCHESS_TOOLS)/node/bin:$(COPYCHESS_TOOLS)/python/bin:$(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH):/usr/games
export CARGO_TARGET_DIR ?= $(CURDIR)/target
CARGO_FLAGS := --release --workspace --locked
NOT_PRODUCT := --exclude copychess-tools --exclude copychess-mock-sites
PYTHON_SCRIPTS := src-tauri/crates/tools/python
PYTHON_TESTS := --config $(PYTHON_SCRIPTS)/pyproject.toml tests/uci

run: build
	"$(CARGO_TARGET_DIR)/release/copychess-desktop"

build: ui
	cargo build $(CARGO_FLAGS) $(NOT_PRODUCT)

tools: setup
	cargo build $(CARGO_FLAGS) --bin copychess-tools

# Takes DATA, and SPLIT and PARTS if they are given.
refit: setup-tests
	scripts/refit.sh

test: lint
	npm test
	cargo build $(CARGO_FLAGS) --all-targets
	cargo test $(CARGO_FLAGS)
	pytest -q -p no:cacheprovider tests/uci
	npm run test:app

lint: setup-tests ui
	cargo fmt --all --check
	npm run lint
	cd $(PYTHON_SCRIPTS) && ruff format --check && ruff check && mypy .
	ruff format --check $(PYTHON_TESTS) && ruff check --extend-ignore ANN $(PYTHON_TESTS)
	cargo clippy $(CARGO_FLAGS) --all-targets -- -D warnings

format: setup-tests node_modules/.package-lock.json
	cargo fmt --all
	npm run format
	ruff format $(PYTHON_SCRIPTS)
	ruff format $(PYTHON_TESTS)

# Rewrites ui/src/ipc/generated from the Rust types.
bindings: ui
	UPDATE_BINDINGS=1 cargo test $(CARGO_FLAGS) --test app bindings

package: build
	scripts/package.sh

check-package: setup-tests package
	scripts/check-package.sh

android ios:
	scripts/phone.sh $@

check-mobile check-windows: setup-tests build
	scripts/$@.sh

# The shell embeds ui/dist, so this comes before any cargo command.
ui: node_modules/.package-lock.json
	npm run build

node_modules/.package-lock.json: package-lock.json | setup
	npm ci --no-audit --no-fund

setup:
	scripts/setup.sh

setup-tests:
	scripts/setup.sh --tests
