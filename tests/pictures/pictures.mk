# `make pictures` draws the README's pictures again.

.PHONY: pictures
pictures: $(RAMROD)
	@sh .ci/packages install test
	@mkdir -p docs/pictures
	$(RAMROD) print examples/lundys-lane.rules -o docs/pictures/lundys-lane.svg
	$(RAMROD) print rules/war-of-1812.rules -o $(BUILD)/war-of-1812.html
	PYTHONPATH=tests/cli $(PYTHON) -B tests/pictures/excerpt.py $(BUILD)/war-of-1812.html docs/pictures/reference-sheet.png \
	    Volley "Fire effect" "Double six"
