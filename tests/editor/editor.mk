# Packages and lints the VS Code extension. Its packages are installed in the build folder, to keep them out of docs.

.PHONY: vsix lint-editor

EDITOR_BUILD := $(BUILD)/editor
EDITOR_FILES := $(patsubst docs/editor/%,$(EDITOR_BUILD)/%,$(wildcard docs/editor/*))

$(EDITOR_BUILD)/%: docs/editor/%
	@install -D -m 644 $< $@

# The packager is slow to install, so it is optional, and only `make vsix` asks for it.
lint-editor: $(EDITOR_FILES)
	@cd $(EDITOR_BUILD) && npm ci --silent --ignore-scripts --omit=optional && npx tsc

vsix: $(EDITOR_FILES)
	@cd $(EDITOR_BUILD) && npm ci --silent --ignore-scripts && npx tsc && \
	    npx esbuild extension.ts --bundle --minify --platform=node --external:vscode --outfile=extension.js && \
	    npx vsce package --no-dependencies --skip-license --allow-missing-repository --out ../ramrod.vsix
