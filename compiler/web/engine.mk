# Builds the engine: the operations and the runtime as WebAssembly, for a page and for node.
#   $(ENGINE_SCRIPT)   a script for a page to hold, which startEngine unpacks
#   $(ENGINE_NOTICES)  the notices of the libraries in it
#   $(NODE_RAMROD)     the command line on the same engine

ENGINE := compiler/web/engine
ENGINE_SCRIPT := $(BUILD)/web/engine.js
ENGINE_NOTICES := $(BUILD)/web/engine-notices.txt
NODE_RAMROD := $(BUILD)/web/ramrod.mjs
WASM := $(BUILD)/wasm32

GNULIB ?= /usr/share/gnulib/lib
XXHASH_HEADER ?= /usr/include/xxhash.h
WASM_CC ?= $(filter ccache,$(CC)) clang
WASM_TARGET := --target=wasm32-wasi -mmutable-globals -mbulk-memory -msign-ext -mnontrapping-fptoint
# There is one thread, and clang 14 crashes on a thread's own errno.
WASM_LANGUAGE := $(WASM_TARGET) $(LANGUAGE) -isystem $(WASM)/include -D_Thread_local= -DRAMROD_MINI_GMP
# Games spend their time in the runtime. For the rest, the size of the page matters more.
WASM_OPTIMISATION = $(if $(filter runtime/%,$<),-O2,-Os)
WASM_COMPILE = $(WASM_CC) $(WASM_LANGUAGE) $(WASM_OPTIMISATION) $(WASM_CFLAGS) -MMD -MP
# The geometry joins tests with & on purpose, to spare branches.
WASM_WARNINGS := $(WARNINGS) -Wno-bitwise-instead-of-logical

# $(ENGINE)/system takes the place of these.
NATIVE_ONLY := $(filter-out %/processor.c,$(wildcard runtime/platform/*.c)) compiler/toolchain/% \
               $(patsubst %,runtime/libraries/%.c,jansson libcsv libffi utf8proc) compiler/cli/terminal.c
PORTABLE_SOURCES := $(filter-out $(NATIVE_ONLY),$(SOURCES))
ENGINE_SOURCES := $(wildcard $(ENGINE)/system/*.c $(ENGINE)/bridge/*.c $(ENGINE)/node/*.c)
WASM_GENERATED := $(GRAMMAR_SOURCES:$(BUILD)/%.c=$(WASM)/%.o) $(WASM)/asset_table.o $(WASM)/character_table.o
WASM_OBJECTS := $(patsubst %.c,$(WASM)/%.o,$(PORTABLE_SOURCES) $(ENGINE_SOURCES)) $(WASM_GENERATED) $(WASM)/mini-gmp.o
COMMAND_OBJECTS := $(filter $(WASM)/compiler/cli/% $(WASM)/$(ENGINE)/node/%,$(WASM_OBJECTS))
BRIDGE_OBJECTS := $(filter $(WASM)/$(ENGINE)/bridge/%,$(WASM_OBJECTS))
SHARED_WASM_OBJECTS := $(filter-out $(COMMAND_OBJECTS) $(BRIDGE_OBJECTS),$(WASM_OBJECTS))
WASM_HEADERS := $(WASM)/include/mini-gmp.h $(WASM)/include/xxhash.h

.PHONY: engine lint-engine
engine: $(ENGINE_SCRIPT) $(ENGINE_NOTICES) $(NODE_RAMROD)

# The folders of these headers hold others that are not for WebAssembly.
$(WASM_HEADERS) &:
	@sh .ci/packages check web
	@mkdir -p $(WASM)/include
	ln -sf $(GNULIB)/mini-gmp.h $(XXHASH_HEADER) $(WASM)/include

$(WASM)/%.o: %.c | $(GRAMMAR_SOURCES) $(WASM_HEADERS)
	@mkdir -p $(@D)
	$(WASM_COMPILE) $(WASM_WARNINGS) -c -o $@ $<

$(WASM_GENERATED): $(WASM)/%.o: $(BUILD)/%.c | $(GRAMMAR_SOURCES) $(WASM_HEADERS)
	@mkdir -p $(@D)
	$(WASM_COMPILE) -Icompiler/syntax -c -o $@ $<

$(WASM)/mini-gmp.o: $(GNULIB)/mini-gmp.c | $(WASM_HEADERS)
	$(WASM_CC) $(WASM_TARGET) -O2 -DNDEBUG -c -o $@ $<

$(BUILD)/character_table.c: $(patsubst %,$(BUILD)/%.o,$(ENGINE)/tools/list_characters runtime/libraries/utf8proc \
                                       runtime/base/arena runtime/base/text runtime/platform/escape \
                                       runtime/platform/machine)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $(BUILD)/list_characters $^ $(call library,utf8proc) -pthread
	$(BUILD)/list_characters > $@

# A module may call whatever the runtime's headers declare. The stack comes first, so that to overflow it traps.
RUNTIME_NAMES = $(shell grep -ohw 'rr_[a-z0-9_]*' runtime/include/*.h | sort -u)
WASM_LINK = clang $(WASM_TARGET) -mexec-model=reactor $(RUNTIME_NAMES:%=-Wl,--export-if-defined=%) \
            -Wl,--export=__stack_pointer,--export-table,--growable-table,--stack-first,-z,stack-size=8388608 \
            -Wl,--max-memory=2147483648,--fatal-warnings

# table.wasm is linked only for its map, which tools/unused.ts reads. -O0 keeps each string apart in the maps.
$(WASM)/workshop.wasm $(WASM)/table.wasm: $(WASM)/%.wasm: $(WASM)/$(ENGINE)/bridge/%_entry.o \
                                          $(filter-out %_entry.o,$(BRIDGE_OBJECTS)) $(SHARED_WASM_OBJECTS)
	@echo "link $@"
	@$(WASM_LINK) -Wl,--strip-all,--compress-relocations,-O0,--Map=$(@:.wasm=.map) -o $@ $^

$(BUILD)/web/ramrod.wasm: $(COMMAND_OBJECTS) $(SHARED_WASM_OBJECTS) | $(BUILD)/rules
	@echo "link $@"
	@mkdir -p $(@D)
	@$(WASM_LINK) -Wl,--strip-debug,--export=__main_void -o $@ $^

ENGINE_TYPESCRIPT := $(shell find compiler/web/src/engine -name '*.ts')
ESBUILD = $(WEB_BIN)/esbuild --bundle --log-level=warning
# Papa Parse's own choice for node needs `require`.
NODE_BUNDLE = $(ESBUILD) --platform=node --format=esm --main-fields=browser,module,main

$(NODE_RAMROD): $(BUILD)/web/ramrod.wasm $(ENGINE_TYPESCRIPT) $(WEB_MODULES)
	$(NODE_BUNDLE) compiler/web/src/engine/node/command.ts --outfile=$@

$(WASM)/worker.js: $(ENGINE_TYPESCRIPT) $(WEB_MODULES)
	@mkdir -p $(@D)
	$(ESBUILD) compiler/web/src/engine/worker/main.ts --minify --target=es2022 --outfile=$@ --metafile=$@.json

$(WASM)/pack.mjs: $(ENGINE)/tools/pack.ts $(ENGINE_TYPESCRIPT) $(WEB_MODULES)
	$(NODE_BUNDLE) $< --outfile=$@

$(ENGINE_SCRIPT): $(WASM)/pack.mjs $(WASM)/workshop.wasm $(WASM)/worker.js $(SHIPPED_RULES) $(SHIPPED_EXAMPLES)
	@mkdir -p $(@D)
	node $< $(filter %.wasm %.js,$^) $(sort $(filter %.rules %.csv,$^)) > $@

$(ENGINE_NOTICES): $(ENGINE)/tools/notices.sh $(WASM)/worker.js
	@mkdir -p $(@D)
	sh $< $(GNULIB)/mini-gmp.c $(XXHASH_HEADER) $(WASM)/worker.js.json > $@

lint-engine: $(ENGINE_SOURCES:%.c=$(WASM)/%.tidy)

$(WASM)/%.tidy: %.c $(WASM)/%.o .clang-tidy
	@clang-tidy --quiet $< -- $(WASM_LANGUAGE) $(WASM_WARNINGS) -fno-caret-diagnostics
	@touch $@

-include $(WASM_OBJECTS:.o=.d) $(BUILD)/$(ENGINE)/tools/list_characters.d
