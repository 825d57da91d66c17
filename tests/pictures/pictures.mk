# `make pictures` draws the pictures in the README and the manual again.

.PHONY: pictures
pictures:
	@sh .ci/packages install build run test web
	@$(MAKE) $(ALL_CORES) --no-print-directory --silent web-page
	@mkdir -p docs/pictures
	$(RAMROD) print examples/lundys-lane.rules -o docs/pictures/lundys-lane.svg
	$(RAMROD) print rules/war-of-1812.rules -o $(BUILD)/war-of-1812.html
	PYTHONPATH=tests/cli $(PYTHON) -B tests/pictures/excerpt.py $(BUILD)/war-of-1812.html docs/pictures/reference-sheet.png \
	    Volley "Fire effect" "Double six"
	WORKSHOP=$(abspath $(WEB_PAGE)) node --test-reporter=dot tests/pictures/workshop.mjs docs/pictures/workshop.png
