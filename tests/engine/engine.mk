# The tests of the browser's engine. `make engine-test ONLY=test_agreement` runs some of them.

.PHONY: engine-client engine-test-programs engine-test

LIBRARY_TRIAL := tests/engine/try_libraries.o
FOUNDATION := runtime/platform/% runtime/base/% runtime/libraries/%
TIDIED += $(LIBRARY_TRIAL:.o=.c) $(ENGINE)/tools/list_characters.c

$(BUILD)/try_libraries: $(BUILD)/$(LIBRARY_TRIAL) $(filter $(FOUNDATION:%=$(BUILD)/%),$(OBJECTS))
	@$(LINK) -o $@ $^ $(LIBS)

$(WASM)/try_libraries.mjs: $(WASM)/$(LIBRARY_TRIAL) $(SHARED_WASM_OBJECTS) $(NODE_RAMROD)
	@$(WASM_LINK) -Wl,--export=__main_void -o $(@:.mjs=.wasm) $(filter %.o,$^)
	@cp $(NODE_RAMROD) $@

$(WASM)/client.js: $(ENGINE_TYPESCRIPT) $(WEB_MODULES)
	$(ESBUILD) compiler/web/src/engine/index.ts --global-name=client --outfile=$@

engine-client: $(ENGINE_SCRIPT) $(WASM)/client.js

engine-test-programs: $(RAMROD) engine engine-client $(BUILD)/try_libraries $(WASM)/try_libraries.mjs

engine-test: engine-test-programs
	@$(RUN_TESTS) --folder engine $(ONLY)

-include $(BUILD)/$(LIBRARY_TRIAL:.o=.d) $(WASM)/$(LIBRARY_TRIAL:.o=.d)
