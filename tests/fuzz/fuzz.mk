# `make fuzz` gives each fuzzer ten minutes; `make fuzz ONLY=rules SECONDS_EACH=60` runs one for a minute.
# An input that fails is kept in build/fuzz/found. To try it again: build/fuzz/O1/rules_fuzzer FILE

.PHONY: fuzz fuzz-short fuzz-programs

SECONDS_EACH ?= 600
# To optimise would take longer than all of a short run.
FUZZ_LEVEL ?= O0
FUZZ := $(BUILD)/fuzz/$(FUZZ_LEVEL)
FUZZERS := $(patsubst tests/fuzz/%.c,$(FUZZ)/%,$(wildcard tests/fuzz/*_fuzzer.c))
FUZZ_COMPILE = clang $(LANGUAGE) -DRAMROD_FUZZING -$(FUZZ_LEVEL) -g1 -fsanitize=fuzzer-no-link \
               -fno-sanitize-coverage=trace-cmp $(SANITIZERS) -MMD -MP

# Only what reads a stranger's file is built again.
FUZZED_SOURCES := $(wildcard $(patsubst %,compiler/%/*.c,support syntax roster resolve check emit lookup lsp)) \
                  $(patsubst %,runtime/record/%.c,record steps record_cursor)
FUZZED_OBJECTS := $(FUZZED_SOURCES:%.c=$(FUZZ)/%.o) $(GRAMMAR_SOURCES:$(BUILD)/%.c=$(FUZZ)/%.o)
UNFUZZED_OBJECTS := $(filter-out $(FUZZED_OBJECTS:$(FUZZ)/%=$(BUILD)/%),$(SHARED_OBJECTS))

$(FUZZ)/%.o: %.c | $(GRAMMAR_SOURCES)
	@mkdir -p $(@D)
	$(FUZZ_COMPILE) -c -o $@ $<

$(FUZZ)/%.o: $(BUILD)/%.c
	@mkdir -p $(@D)
	$(FUZZ_COMPILE) -Icompiler/syntax -c -o $@ $<

$(FUZZ)/compiler.a: $(filter-out $(BUILD)/runtime/%,$(UNFUZZED_OBJECTS))
	rm -f $@
	$(AR) rcs $@ $^

$(FUZZERS): $(FUZZ)/%: $(FUZZ)/tests/fuzz/%.o $(FUZZ)/tests/fuzz/files.o $(FUZZED_OBJECTS) \
                       $(filter $(BUILD)/runtime/%,$(UNFUZZED_OBJECTS)) $(FUZZ)/compiler.a | $(RAMROD)
	clang -fsanitize=fuzzer $(SANITIZERS) -Wl,--export-dynamic-symbol='rr_*' -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBS)

$(FUZZ)/rules_fuzzer: $(FUZZ)/tests/fuzz/mutator.o

fuzz-programs:
	@sh .ci/packages install build run fuzz
	@$(MAKE) $(ALL_CORES) --no-print-directory --silent $(FUZZERS)
	@$(MAKE) $(ALL_CORES) --no-print-directory --silent BUILD=$(BUILD)/sanitized CFLAGS="-Og -g1 $(SANITIZERS)" \
	    $(BUILD)/sanitized/ramrod

fuzz:
	@$(MAKE) --no-print-directory FUZZ_LEVEL=O1 fuzz-programs
	@$(PYTHON) -B tests/fuzz/fuzz.py $(BUILD) --seconds $(SECONDS_EACH) $(ONLY)

fuzz-short: fuzz-programs
	@$(PYTHON) -B tests/fuzz/fuzz.py $(BUILD) $(ONLY)

-include $(FUZZED_OBJECTS:.o=.d) $(wildcard $(FUZZ)/tests/fuzz/*.d)
