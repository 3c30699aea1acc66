# Everything uses the whole workspace and the quick profile, so that burn is built only once.
# Only what users install is built again, with the release profile.

SHELL := bash
.NOTPARALLEL:
.PHONY: run build release tools refit test check lint lint-python format bindings package check-package android ios check-mobile check-windows ui setup setup-tests

# scripts/setup.sh puts its Python packages here, and Node when the system lacks it.
export COPYCHESS_TOOLS ?= $(HOME)/.cache/copychess
export PATH := $(COPYCHESS_TOOLS)/node/bin:$(COPYCHESS_TOOLS)/python/bin:$(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH):/usr/games
export CARGO_TARGET_DIR ?= $(CURDIR)/target
CARGO_FLAGS := --profile quick --workspace --locked
NOT_PRODUCT := --exclude copychess-tools --exclude copychess-mock-sites
PYTHON_SCRIPTS := src-tauri/crates/tools/python
PYTHON_TESTS := --config $(PYTHON_SCRIPTS)/pyproject.toml tests/uci

run: build
	scripts/run.sh

build: ui
	cargo build $(CARGO_FLAGS) $(NOT_PRODUCT)

release: ui
	cargo build --release --workspace --locked $(NOT_PRODUCT)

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

# Lints and tests what has changed since BASE, or else since the last commit.
check: setup-tests node_modules/.package-lock.json
	scripts/check.sh $(BASE)

lint: lint-python ui
	cargo fmt --all --check
	npm run lint
	cargo clippy $(CARGO_FLAGS) --all-targets -- -D warnings

lint-python: setup-tests
	cd $(PYTHON_SCRIPTS) && ruff format --check && ruff check && mypy .
	ruff format --check $(PYTHON_TESTS) && ruff check --extend-ignore ANN $(PYTHON_TESTS)

format: setup-tests node_modules/.package-lock.json
	cargo fmt --all
	npm run format
	ruff format $(PYTHON_SCRIPTS)
	ruff format $(PYTHON_TESTS)

# Rewrites ui/src/ipc/generated from the Rust types.
bindings: ui
	UPDATE_BINDINGS=1 cargo test $(CARGO_FLAGS) --test app bindings

package: release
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
