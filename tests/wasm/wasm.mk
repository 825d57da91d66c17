# The tests of the compiler to WebAssembly that need node.

.PHONY: wasm-test

$(BUILD)/wasm_compile: $(BUILD)/tests/wasm/compile.o $(SHARED_OBJECTS) $(EDITOR_OBJECT)
	@echo "link $@"
	@$(LINK) -o $@ $< $(SHARED_OBJECTS) $(LIBS)

wasm-test: $(RAMROD) $(BUILD)/wasm_compile
	@$(RUN_TESTS) --folder wasm $(ONLY)

-include $(BUILD)/tests/wasm/compile.d
