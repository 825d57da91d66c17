# Builds and lints the workshop; the Makefile includes this.

WEB := compiler/web
WEB_MODULES := $(WEB)/node_modules/.package-lock.json
WEB_BIN := $(WEB)/node_modules/.bin
WEB_PAGE := $(BUILD)/web/index.html

.PHONY: web web-page web-test lint-web format-web

include $(WEB)/engine.mk

web:
	@sh .ci/packages install build web
	@$(MAKE) $(ALL_CORES) --no-print-directory --silent web-page
	@echo "The workshop is $(WEB_PAGE)"

web-page: $(WEB_PAGE)

$(WEB_MODULES): $(WEB)/package-lock.json
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' || \
	    { echo "The workshop is built with Node.js 20 or later, and this is $$(node --version)." >&2; exit 1; }
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

WEB_SOURCES := $(shell find $(WEB)/src $(WEB)/tools -type f) $(wildcard docs/*.md docs/editor/*.json)

$(WEB_PAGE): $(RAMROD) $(ENGINE_SCRIPT) $(WASM)/table.wasm $(ENGINE_NOTICES) $(WEB_MODULES) $(WEB_SOURCES)
	@echo "bundle $@"
	@$(WEB_BIN)/esbuild $(WEB)/tools/build.ts --bundle --platform=node --format=esm --packages=external --log-level=warning \
	    | (cd $(WEB) && node --input-type=module - $(CURDIR) $(RAMROD) $(ENGINE_SCRIPT) $(WASM) $(ENGINE_NOTICES) $@)

# `make web-test ONLY="keep start"` runs some of them.
web-test: $(WEB_PAGE)
	@WORKSHOP=$(abspath $(WEB_PAGE)) RAMROD=$(abspath $(RAMROD)) node --test --test-concurrency=1 --test-reporter=spec \
	    $(if $(ONLY),$(ONLY:%=tests/web/%.test.mjs),tests/web/*.test.mjs)

lint-web: $(WEB_MODULES)
	@$(WEB_BIN)/biome ci --error-on-warnings --colors=off
	@$(WEB_BIN)/tsc -p $(WEB)

format-web: $(WEB_MODULES)
	@$(WEB_BIN)/biome check --write --colors=off
