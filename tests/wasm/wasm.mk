# The compiler to WebAssembly as a program of its own, for its tests.

$(BUILD)/wasm_compile: $(BUILD)/tests/wasm/compile.o $(SHARED_OBJECTS) $(EDITOR_OBJECT)
	@echo "link $@"
	@$(LINK) -o $@ $< $(SHARED_OBJECTS) $(LIBS)

run-tests cli-test: $(BUILD)/wasm_compile

-include $(BUILD)/tests/wasm/compile.d
