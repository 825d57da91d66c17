# Builds build/ramrod and build/libramrod.a. The README lists the targets.

VERSION := $(shell sed -n 's/.*RR_VERSION "\(.*\)"/\1/p' runtime/include/ramrod.h)
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2
PYTHON ?= /usr/bin/python3
# For the targets that run make again, unless the user has chosen a number of jobs.
ALL_CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

RAMROD := $(BUILD)/ramrod
LIBRARY := $(BUILD)/libramrod.a

WARNINGS := -Wall -Wextra -Wconversion
INCLUDES := -Icompiler -Iruntime/include -Iruntime -I$(BUILD)/compiler/syntax -I$(BUILD)/compiler
# Fused multiplication would round differently from one processor to the next.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno $(INCLUDES)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# Each shared library adds to the start of every command, so archives are used where they exist.
# `make ARCHIVES=no` links the shared ones.
archive = $(if $(filter no,$(ARCHIVES)),,$(filter /%.a,$(shell $(CC) -print-file-name=lib$(1).a 2>&1)))
library = $(or $(call archive,$(1)),-l$(1))
EDITOR_OBJECT := $(if $(and $(call archive,edit),$(call archive,tinfo)),$(BUILD)/editor.o)
LIBS = $(foreach name,gmp jansson ffi utf8proc csv,$(call library,$(name))) $(or $(EDITOR_OBJECT),-ledit) \
       -lm -ldl -pthread
# Modules find the runtime in the program that loads them.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--export-dynamic-symbol='rr_*'

SOURCES := $(wildcard compiler/*/*.c compiler/diff/*/*.c compiler/print/*/*.c runtime/*/*.c)
LIBRARY_SOURCES := $(wildcard runtime/core/*.c runtime/battlefield/*.c runtime/game/*.c) \
                   runtime/platform/escape.c runtime/platform/processor.c
ASSETS := $(sort $(wildcard compiler/*/assets/* compiler/*/*/assets/* runtime/include/*.h))
GRAMMAR_SOURCES := $(patsubst %.y,$(BUILD)/%.c,$(wildcard compiler/syntax/*.y)) \
                   $(patsubst %.l,$(BUILD)/%.c,$(wildcard compiler/syntax/*.l))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(GRAMMAR_SOURCES:.c=.o) $(BUILD)/asset_table.o
# Everything but main, for the programs that test it.
SHARED_OBJECTS := $(filter-out %/cli/main.o,$(OBJECTS))

SHIPPED_RULES := $(shell find rules -type f)
SHIPPED_EXAMPLES := $(shell find examples -type f) $(wildcard examples/samples/*.rules)
GENERATED := $(patsubst %.rules,generated/%.c,$(notdir $(wildcard rules/*.rules examples/*.rules)))
vpath %.rules rules examples

.PHONY: all objects generated packages demo install uninstall dist clean
.DELETE_ON_ERROR:
.SUFFIXES:
.SECONDARY: $(GRAMMAR_SOURCES)

all: $(RAMROD) $(LIBRARY) generated

objects: $(OBJECTS)

generated: $(GENERATED)

$(RAMROD): $(OBJECTS) $(EDITOR_OBJECT) | $(BUILD)/rules
	@echo "link $@"
	@$(LINK) -o $@ $(OBJECTS) $(LIBS)

# The terminal library claims plain names such as has_key, so all but libedit's own are hidden.
$(BUILD)/editor.o: | $(BUILD)/packages-found
	@mkdir -p $(@D)
	$(CC) -r -nostdlib -u el_init -u history_init -o $@ $(foreach name,edit tinfo bsd md,$(call archive,$(name)))
	objcopy --wildcard -G 'el_*' -G 'history*' $@

# So that it can go into a shared library, such as a game engine's plug-in.
$(LIBRARY_SOURCES:%.c=$(BUILD)/%.o): private LANGUAGE += -fPIC -fno-semantic-interposition

# A Vector arrives in two registers. To add its halves at once, gcc passes them through memory, which stalls.
$(BUILD)/runtime/battlefield/%.o: private LANGUAGE += -fno-tree-slp-vectorize

# Battles spend their time here, and gain from more inlining.
$(BUILD)/runtime/battlefield/%.o $(BUILD)/runtime/game/%.o: private override CFLAGS := $(CFLAGS:-O2=-O3)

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

$(BUILD)/%.c: %.y | $(BUILD)/packages-found
	@mkdir -p $(@D)
	bison -Wall --defines=$(@:.c=.h) -o $@ $<

$(BUILD)/%.c: %.l | $(BUILD)/packages-found
	@mkdir -p $(@D)
	flex --header-file=$(@:.c=.h) -o $@ $<

$(BUILD)/asset_table.c: compiler/support/embed.sh $(ASSETS)
	@mkdir -p $(@D)
	sh $^ > $@

generated/%.c: %.rules $(RAMROD) $(SHIPPED_RULES) $(SHIPPED_EXAMPLES)
	@RAMROD_PATH=rules $(RAMROD) build $< --no-library -o generated

$(BUILD)/packages-found:
	@CC="$(CC)" CPPFLAGS="$(CPPFLAGS)" sh .ci/packages check build
	@mkdir -p $(@D) && touch $@

packages:
	@sh .ci/packages install build run

demo: packages
	@$(MAKE) $(ALL_CORES) --no-print-directory --silent all
	@sh examples/demo.sh $(BUILD)

# The program finds its rules by where it is, so these places are fixed within the prefix.
ROOT = $(DESTDIR)$(PREFIX)
INSTALL_DATA = install -D -m 644
MANUAL = $(shell find docs -type f ! -name 'ramrod.1' ! -name 'ramrod.bash' -printf '%P ')

# Only playable pages need the browser's engine, so the rest is installed without its tools, or with ENGINE_TOO=no.
install: $(RAMROD) $(LIBRARY)
	@if [ "$(ENGINE_TOO)" != no ] && sh .ci/packages check web > /dev/null 2>&1 && $(MAKE) $(ALL_CORES) --no-print-directory --silent web-page; then \
	    $(INSTALL_DATA) -t "$(ROOT)/share/ramrod" $(BUILD)/web/playable.html; else \
	    echo "The browser's engine is not built, so print --playable will not work. Run make web, and install again."; fi
	install -D $(RAMROD) "$(ROOT)/bin/ramrod"
	$(INSTALL_DATA) -t "$(ROOT)/lib" $(LIBRARY)
	$(INSTALL_DATA) -t "$(ROOT)/include/ramrod" runtime/include/*.h
	sed 's/@VERSION@/$(VERSION)/' runtime/ramrod.pc.in > $(BUILD)/ramrod.pc
	$(INSTALL_DATA) -t "$(ROOT)/lib/pkgconfig" $(BUILD)/ramrod.pc
	@set -e; for file in $(SHIPPED_RULES) $(SHIPPED_EXAMPLES); do \
	    $(INSTALL_DATA) $$file "$(ROOT)/share/ramrod/$$file"; done
	@set -e; for file in $(MANUAL); do $(INSTALL_DATA) docs/$$file "$(ROOT)/share/doc/ramrod/$$file"; done
	sh compiler/support/notices.sh > $(BUILD)/NOTICES
	$(INSTALL_DATA) -t "$(ROOT)/share/doc/ramrod" $(BUILD)/NOTICES
	$(INSTALL_DATA) -t "$(ROOT)/share/man/man1" docs/ramrod.1
	$(INSTALL_DATA) docs/ramrod.bash "$(ROOT)/share/bash-completion/completions/ramrod"

# Only what was installed is removed, in case someone has put rules of their own beside it.
INSTALLED = bin/ramrod lib/libramrod.a lib/pkgconfig/ramrod.pc share/man/man1/ramrod.1 \
            share/bash-completion/completions/ramrod \
            $(addprefix include/ramrod/,$(notdir $(wildcard runtime/include/*.h))) \
            $(addprefix share/ramrod/,playable.html $(SHIPPED_RULES) $(SHIPPED_EXAMPLES)) \
            $(addprefix share/doc/ramrod/,$(MANUAL) NOTICES)

uninstall:
	@for file in $(INSTALLED); do rm -f "$(ROOT)/$$file"; done
	@for folder in include/ramrod share/ramrod share/doc/ramrod; do \
	    [ ! -d "$(ROOT)/$$folder" ] || find "$(ROOT)/$$folder" -type d -empty -delete; done

KEPT_GENERATED := generated/duel.c generated/duel.h
TARBALL := $(BUILD)/ramrod-$(VERSION).tar.gz

dist:
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --exclude=__pycache__ --exclude=node_modules \
	    --transform='s,^,ramrod-$(VERSION)/,S' -czf $(TARBALL) \
	    Makefile .ci .biome.json .clang-format .clang-tidy .gitignore compiler runtime rules examples tests docs \
	    generated/README.md $(wildcard README.md $(KEPT_GENERATED))

clean:
	rm -rf $(BUILD) $(filter-out $(KEPT_GENERATED),$(wildcard generated/*.[ch]))

-include $(OBJECTS:.o=.d)
include compiler/web/web.mk tests/tests.mk $(wildcard tests/*/*.mk)
