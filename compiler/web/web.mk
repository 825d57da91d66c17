# Builds and lints the workshop; the Makefile includes this.

WEB := compiler/web
WEB_MODULES := $(WEB)/node_modules/.package-lock.json
WEB_BIN := $(WEB)/node_modules/.bin
WEB_PAGE := $(BUILD)/web/index.html

.PHONY: web web-page lint-web format-web

-include $(WEB)/engine.mk

web:
	@sh .ci/packages install build web
	@$(MAKE) $(ALL_CORES) --no-print-directory --silent web-page
	@echo "The workshop is $(WEB_PAGE)"

web-page: $(WEB_PAGE)

$(WEB_MODULES): $(WEB)/package-lock.json
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

$(WEB_PAGE): $(WEB_MODULES) $(shell find $(WEB)/src -type f)
	@mkdir -p $(@D)
	$(WEB_BIN)/esbuild $(WEB)/src/main.tsx --bundle --minify --outfile=$(@D)/main.js --log-level=warning
	echo '<!DOCTYPE html><title>Ramrod</title><body><script src="main.js"></script>' > $@

lint-web: $(WEB_MODULES)
	@$(WEB_BIN)/biome ci --error-on-warnings --colors=off
	@$(WEB_BIN)/tsc -p $(WEB)

format-web: $(WEB_MODULES)
	@$(WEB_BIN)/biome check --write --colors=off
