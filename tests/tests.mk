# The targets that test and lint; the Makefile includes this.

UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))
RUN_TESTS = RAMROD=$(abspath $(RAMROD)) MAKEFLAGS= $(PYTHON) -B tests/run.py

.PHONY: test run-all-tests run-tests unit-test cli-test sanitize distcheck lint lint-c-format lint-python lint-rules lint-layers

$(BUILD)/unit_tests: $(UNIT_OBJECTS) $(SHARED_OBJECTS) $(EDITOR_OBJECT) | $(BUILD)/rules
	@echo "link $@"
	@$(LINK) -o $@ $(UNIT_OBJECTS) $(SHARED_OBJECTS) $(LIBS) -lcriterion \
	    $(patsubst %,-Xlinker --wrap=%,malloc calloc realloc aligned_alloc strdup free)

test:
	@sh .ci/packages install build run test web
	@$(MAKE) $(ALL_CORES) --no-print-directory run-all-tests

run-all-tests: $(RAMROD) $(LIBRARY) $(BUILD)/unit_tests engine-test-programs $(BUILD)/wasm_compile $(WEB_PAGE)
	@$(RUN_TESTS) --unit $(BUILD)/unit_tests --folder cli --folder engine --folder wasm \
	    --workshop $(abspath $(WEB_PAGE))

run-tests: $(RAMROD) $(LIBRARY) $(BUILD)/unit_tests
	@$(RUN_TESTS) --unit $(BUILD)/unit_tests $(ONLY)

unit-test: $(BUILD)/unit_tests
	$<

# `make cli-test ONLY="test_sim test_language"` runs some of them.
cli-test: $(RAMROD) $(LIBRARY)
	@$(RUN_TESTS) $(ONLY)

# A sanitizer's usual exit status of 1 would pass for a negative answer.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize:
	@ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 SANITIZERS="$(SANITIZERS)" \
	    $(MAKE) $(ALL_CORES) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS="-Og -g1 $(SANITIZERS)" run-tests

distcheck:
	@$(RUN_TESTS) --folder install

# The yardstick and what releases stored stay as they were written.
C_FILES = $(filter-out %/meeting_by_hand.c tests/released/%,$(shell find compiler runtime examples tests -name '*.[ch]'))
TIDIED = $(SOURCES) $(wildcard tests/unit/*.c tests/fuzz/*.c examples/embed/*.c)
TYPED_PYTHON = tests/run.py tests/layers.py tests/cli/harness.py $(wildcard tests/bench/*.py tests/fuzz/*.py tests/released/*.py tests/reference/*.py)

lint:
	@sh .ci/packages install build web lint
	@$(MAKE) $(ALL_CORES) --no-print-directory --keep-going lint-c-format lint-python lint-rules lint-layers lint-web lint-editor \
	    lint-engine $(TIDIED:%.c=$(BUILD)/%.tidy)

lint-c-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-python:
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(TYPED_PYTHON)

lint-layers: $(OBJECTS)
	@$(PYTHON) -B tests/layers.py $(BUILD)

lint-rules: $(RAMROD)
	@$(RAMROD) fmt --check $(filter %.rules,$(SHIPPED_RULES) $(SHIPPED_EXAMPLES))

$(BUILD)/examples/embed/embed.o: generated/weehawken.c
$(BUILD)/examples/%: private LANGUAGE += -Igenerated

# The object stands for all the headers that the file includes.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) -fno-caret-diagnostics
	@touch $@

-include $(UNIT_OBJECTS:.o=.d)
