VERSION := $(shell tools/scripts/version)
PREFIX ?= $(HOME)/.local
FUZZTIME ?= 10m
# The targets that the collection can manage, besides machines like this one.
PLATFORMS ?= linux/amd64 linux/arm64

export CGO_ENABLED ?= 0

.PHONY: help build demo test test-pulumi boot-test arm64-test lint collection collection-branch npm install docs bench fuzz snapshot release-test

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-19s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build the binary, dist/inlay
	CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o dist/inlay ./ansible-module

demo: build ## Run the README's first example, in dist/demo
	@mkdir -p dist/demo
	@sed -n '/^## /q; s/^\$$ //p' README.md | (cd dist/demo && PATH='$(CURDIR)/dist':$$PATH sh -ev)

# gotestsum ends with each skipped test and its reason, which go test hides.
# Results are not cached, since Go cannot see the files that Ansible, Terraform and Node.js read.
test: ## Run every test; TESTFLAGS=-short leaves out those that need other programs
	@mkdir -p dist
	gotestsum=$$(tools/scripts/tool gotestsum) && "$$gotestsum" --jsonfile dist/test.json -- -count 1 -timeout 60m $(TESTFLAGS) ./...

test-pulumi: ## Run only the tests of @inlay/pulumi, with Pulumi's engine
	go test -count 1 -timeout 30m $(TESTFLAGS) ./core/sh ./pulumi/...

boot-test: ## Boot userdata in a Debian guest under qemu; building the guest, once, takes root
	go test -count 1 -timeout 30m -tags boot -v $(TESTFLAGS) ./internal/boottest

arm64-test: ## Run the cases of the core and of userdata on arm64, under qemu's user mode
	qemu=$$(tools/scripts/tool qemu-aarch64) && GOARCH=arm64 go test -count 1 -short -exec "$$qemu" \
		-run '^Test(Cases|Golden)' ./core ./core/userdata

lint: ## Run the linters; CHECKS="go python" picks some
	tools/scripts/lint $(CHECKS)

collection: ## Build the Ansible collections into dist/, with binaries for PLATFORMS
	PLATFORMS='$(PLATFORMS)' tools/scripts/collection $(VERSION) dist

collection-branch: collection ## Commit the built collection to the local branch "collection", for installs by git URL
	tools/scripts/collection-branch dist/inlay-config-$(VERSION).tar.gz

npm: ## Build the package @inlay/pulumi into dist/
	tools/scripts/npm-package $(VERSION) dist

install: build collection ## Install the binary with its man page, the collection and the provider for this user
	mkdir -p '$(PREFIX)/bin'
	install -m 755 dist/inlay '$(PREFIX)/bin/inlay'
	go run ./tools/manual $(VERSION) '$(PREFIX)/share'
	tools/scripts/install-provider $(VERSION)
	@if command -v ansible-galaxy >/dev/null; then \
		ansible-galaxy collection install --force dist/inlay-config-$(VERSION).tar.gz; \
	else \
		echo 'Ansible is not on PATH. Once it is, run: ansible-galaxy collection install dist/inlay-config-$(VERSION).tar.gz'; \
	fi

docs: ## Generate the lists of formats, and the provider's reference pages
	go run ./core/tools/lists
	tools/scripts/provider-docs

bench: build ## Measure beside the peers; PARTS="peers small commands family growth limits ansible harden" picks some
	go run ./tools/bench -inlay dist/inlay $(PARTS)

fuzz: ## Run each fuzz target for FUZZTIME; TARGET=pattern picks some
	tools/scripts/fuzz $(FUZZTIME) $(TARGET)

snapshot: ## Build every release artifact into dist/release, and publish nothing
	INLAY_VERSION=$(VERSION) tools/scripts/release --snapshot

release-test: ## Install this platform's artifacts as a new user would, and use them
	tools/scripts/release-test
