# `make bench ONLY="sim scaling --rounds 9"` runs some sections; ONLY=--help lists them.

.PHONY: bench

$(BUILD)/meeting_by_hand: tests/bench/meeting_by_hand.c
	@mkdir -p $(@D)
	$(CC) -O2 -o $@ $< -lm

bench:
	@sh .ci/packages install build run web bench
	@$(MAKE) $(ALL_CORES) --no-print-directory --silent $(RAMROD) $(LIBRARY) $(BUILD)/meeting_by_hand web-page engine-client
	@RAMROD=$(abspath $(RAMROD)) $(PYTHON) -B tests/bench/bench.py $(ONLY)
