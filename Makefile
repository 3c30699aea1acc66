# Everything uses the release profile and the whole workspace, so that burn is built only once.

SHELL := bash
.NOTPARALLEL:
.PHONY: run build test lint format bindings package check-package android ios check-mobile ui setup setup-tests

# scripts/setup.sh puts Node and python-chess here when the system lacks them.
export COPYCHESS_TOOLS ?= $(HOME)/.cache/copychess
export PATH := $(COPYCHESS_TOOLS)/node/bin:$(COPYCHESS_TOOLS)/python/bin:$(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH):/usr/games
export CARGO_TARGET_DIR ?= $(CURDIR)/target
CARGO_FLAGS := --release --workspace --locked

run: build
	"$(CARGO_TARGET_DIR)/release/copychess-desktop"

build: ui
	cargo build $(CARGO_FLAGS)

test: setup-tests lint
	npm test
	cargo build $(CARGO_FLAGS) --all-targets
	cargo test $(CARGO_FLAGS)
	npm run test:app

lint: ui
	cargo fmt --all --check
	npm run lint
	cargo clippy $(CARGO_FLAGS) --all-targets -- -D warnings

format: node_modules/.package-lock.json
	cargo fmt --all
	npm run format

# Rewrites ui/src/ipc/generated from the Rust types.
bindings: ui
	UPDATE_BINDINGS=1 cargo test $(CARGO_FLAGS) --test app bindings

package: build
	scripts/package.sh

check-package: setup-tests package
	scripts/check-package.sh

android ios:
	scripts/phone.sh $@

check-mobile: build
	scripts/check-mobile.sh

# The shell embeds ui/dist, so this comes before any cargo command.
ui: node_modules/.package-lock.json
	npm run build

node_modules/.package-lock.json: package-lock.json | setup
	npm ci --no-audit --no-fund

setup:
	scripts/setup.sh

setup-tests:
	scripts/setup.sh --tests
