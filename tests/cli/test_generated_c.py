"""The C that Ramrod writes: it draws no warning, and what goes wrong in it is reported at its place in the rules."""

from harness import EXAMPLES, ROOT, RamrodTest

STRICT = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT / 'runtime' / 'include'}"]


class Warnings(RamrodTest):
    def generate(self, paths):
        for path in paths:
            self.ramrod("build", path, "--no-library", "-o", "c")
        return sorted((self.folder / "c").glob("*.c"))

    def test_shipped_scenarios_and_language_cases(self):
        cases = sorted((ROOT / "tests" / "language" / "meaning").glob("*.rules"))
        sources = self.generate([*cases, *sorted(EXAMPLES.glob("*.rules"))])
        self.assertGreater(len(sources), len(cases))
        for flavour in ([], ["-DRR_STRAIGHT"], ["-DRR_STRAIGHT", "-march=native"]):
            self.run_program("cc", *STRICT, *flavour, "-fsyntax-only", *sources)
        self.run_program("cc", *STRICT, "-fsyntax-only", *(source.with_suffix(".h") for source in sources))

    def test_optimised(self):
        (source,) = self.generate([ROOT / "tests" / "language" / "meaning" / "choices.rules"])
        self.run_program("cc", *STRICT, "-O2", "-c", source)

    def test_a_file_whose_name_is_no_name_in_c(self):
        names = ["1812.rules", "rr.rules", "ramrod.rules", 'a "b" *.rules']
        sources = self.generate(self.write(name, 'rules "R"\nprocedure fail() = 1\n') for name in names)
        for source, prefix in zip(sources, ["rules_1812", "a_b", "rules_ramrod", "rules_rr"], strict=True):
            self.assertIn(f"RrStatus {prefix}_fail(", source.with_suffix(".h").read_text())
        self.run_program("cc", *STRICT, "-fsyntax-only", *sources)


class Faults(RamrodTest):
    def assert_fault(self, body, place, message, *arguments):
        self.write("faults.rules", f'rules "Faults"\nunit {{ leader: unit, hits: 0 }}\ntroop Foot\n{body}\n')
        said = self.assert_refused(message, "odds", "faults.rules", "fault", *arguments)
        self.assertIn(f"faults.rules:{place}: error: ", said)

    def test_overflow(self):
        self.assert_fault("procedure fault() = d6 * 1000000000", "4:21", "too large")

    def test_none(self):
        self.assert_fault("procedure fault(u: unit) = u.leader.hits", "4:28", "this is none", "u=Foot")

    def test_division_by_zero(self):
        self.assert_fault("procedure fault() = 6 / (d2 - 1) rounded up", "4:21", "divides by zero")

    def test_no_row(self):
        self.assert_fault("table fault() on d6 {\n  1-5: result fine\n}", "4:1", "no row or column fits 6")

    def test_two_values(self):
        body = 'procedure fault() {\n  roll a = d2\n  let b = 0 {\n    "X": = 1 if a > 0\n    "Y": = 2 if a > 1\n  }\n  result b\n}'
        self.assert_fault(body, "8:5", '"Y" and "X" set the same value differently')

    def test_a_need_of_an_inner_call(self):
        body = 'procedure inner() { need "Never": turn > 1 }\nprocedure fault() { inner(); result 1 }'
        self.assert_fault(body, "5:21", "this need is not met: Never")

    def test_a_unit_with_no_side(self):
        self.assert_fault("procedure fault(u: unit) = count(u.enemies)", "4:34", "side", "u=Foot")

    def test_calls_that_double_at_each_level_are_stopped(self):
        levels = "".join(f"procedure p{n}() {{ p{n - 1}(); p{n - 1}() }}\n" for n in range(1, 60))
        self.write("doubling.rules", 'scenario "Doubling"\nside A { unit U x 1000 }\nturns: 1\ngame { n: 0 }\n'
                   f"procedure p0() {{ if n > 0 {{ for u in units {{ n += 1 }} }} }}\n{levels}each turn {{ p59() }}\n")
        self.assert_refused("without end", "sim", "doubling.rules", "--games", "1")

    def test_a_report_fails_whether_or_not_it_is_read(self):
        self.assert_fault('procedure fault(u: unit) { say "{u.leader.hits}"; result 1 }', "4:32", "this is none", "u=Foot")
