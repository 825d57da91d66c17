# Builds build/ramrod and build/libramrod.a. The README lists the targets.

VERSION := $(shell sed -n 's/.*RR_VERSION "\(.*\)"/\1/p' runtime/include/ramrod.h)
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2
PYTHON ?= /usr/bin/python3

RAMROD := $(BUILD)/ramrod
LIBRARY := $(BUILD)/libramrod.a

WARNINGS := -Wall -Wextra -Wconversion
INCLUDES := -Icompiler -Iruntime/include -Iruntime -I$(BUILD)/compiler/syntax -I$(BUILD)/compiler
# Fused multiplication would round differently from one processor to the next.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno $(INCLUDES)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# Each shared library adds to the start of every command, so archives are used where they exist.
# `make ARCHIVES=no` links the shared ones.
archive = $(if $(filter no,$(ARCHIVES)),,$(filter /%,$(shell $(CC) -print-file-name=lib$(1).a)))
library = $(or $(call archive,$(1)),-l$(1))
EDIT_LIBS = $(if $(call archive,edit),$(foreach name,edit tinfo,$(call library,$(name))) \
                                      $(foreach name,bsd md,$(call archive,$(name))),-ledit)
LIBS = $(foreach name,gmp jansson ffi utf8proc csv xxhash,$(call library,$(name))) $(EDIT_LIBS) -lm -ldl -pthread
# Modules find the runtime in the program that loads them.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--export-dynamic-symbol='rr_*' $(WHILE_INCOMPLETE)
WHILE_INCOMPLETE := $(if $(wildcard compiler/emit/*.c),,-no-pie -Wl,--unresolved-symbols=ignore-all)

SOURCES := $(wildcard compiler/*/*.c runtime/*/*.c)
LIBRARY_SOURCES := $(wildcard runtime/core/*.c runtime/battlefield/*.c)
ASSETS := $(sort $(wildcard compiler/*/assets/* runtime/include/*.h))
GRAMMAR_SOURCES := $(patsubst %.y,$(BUILD)/%.c,$(wildcard compiler/syntax/*.y)) \
                   $(patsubst %.l,$(BUILD)/%.c,$(wildcard compiler/syntax/*.l))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(GRAMMAR_SOURCES:.c=.o) $(BUILD)/asset_table.o
# Everything but main, for the programs that test it.
SHARED_OBJECTS := $(filter-out %/cli/main.o,$(OBJECTS))
UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))

.PHONY: all objects test unit-test cli-test clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(RAMROD) $(LIBRARY)

objects: $(OBJECTS)

$(RAMROD): $(OBJECTS) | $(BUILD)/rules
	$(LINK) -o $@ $(OBJECTS) $(LIBS)

$(LIBRARY): $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o)
	rm -f $@
	$(AR) rcs $@ $^

# Until it is installed, the program finds the shipped rules beside itself.
$(BUILD)/rules:
	@mkdir -p $(@D)
	ln -sfnr rules $@

$(BUILD)/%.o: %.c | $(GRAMMAR_SOURCES)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# The code that flex and bison write is not ours to keep free of conversions.
$(BUILD)/%.o: $(BUILD)/%.c | $(GRAMMAR_SOURCES)
	$(COMPILE) -Icompiler/syntax -Wno-conversion -Wno-sign-conversion -c -o $@ $<

$(BUILD)/%.c: %.y
	@mkdir -p $(@D)
	bison -Wall --defines=$(@:.c=.h) -o $@ $<

$(BUILD)/%.c: %.l
	@mkdir -p $(@D)
	flex --header-file=$(@:.c=.h) -o $@ $<

$(BUILD)/asset_table.c: compiler/toolchain/embed.sh $(ASSETS)
	@mkdir -p $(@D)
	sh $^ > $@

$(BUILD)/unit_tests: $(UNIT_OBJECTS) $(SHARED_OBJECTS) | $(BUILD)/rules
	$(LINK) -o $@ $(UNIT_OBJECTS) $(SHARED_OBJECTS) $(LIBS) -lcriterion

unit-test: $(BUILD)/unit_tests
	$<

# `make cli-test ONLY="test_sim test_language"` runs some of them.
cli-test: all
	cd tests/cli && RAMROD=$(abspath $(RAMROD)) $(PYTHON) -B -m unittest $(ONLY)

test: unit-test cli-test

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(UNIT_OBJECTS:.o=.d)
include $(wildcard tests/*/*.mk)
