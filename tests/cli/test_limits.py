"""Each limit that docs/limits.md states is where the program stops, with a message that gives it."""

import os
import re
import unittest

from harness import DATA, RAMROD, ROOT, RamrodTest

STATED = dict(re.findall(r"(?m)^\| (.*) \| (\d.*) \|$", (ROOT / "docs/limits.md").read_text(encoding="utf-8")))


def lines(pattern, count):
    return "".join(pattern.format(i, i + 1) + "\n" for i in range(count))


def scenario(text):
    return f"scenario S\nside Blue {{ unit Guards }}\n{text}\n"


# Each gives a file that has so many of the thing.
CASES = {
    "the size of a rules file or a CSV file": lambda n: "rules R\n".ljust((n << 20) if n == 4 else (4 << 20) + 1, "#"),
    "changes made by variants, and fields declared": lambda n: 'variant V of "base"\n' + lines("change setting a{}: 1", n),
    "a number, either way": lambda n: f"rules R\nlet a = -{n}",
    "a length": lambda n: f"rules R\nlet a = {n}m",
    "dice in one throw, with all that they may explode into": lambda n: f"rules R\nprocedure p() = {n}d6",
    "sides of a die": lambda n: f"rules R\nprocedure p() = d{n}",
    "copies of a card": lambda n: f"rules R\ndeck cards {{ ace x {n} }}",
    "parameters of a procedure": lambda n: "rules R\nprocedure p(" + lines("a{}: number,", n) + ") = 1",
    "`allow` lines on one place, and likewise `ignore` lines":
        lambda n: 'rules R\nprocedure p(n: number) { need n > 0 }\nrule Many {\n' + lines("allow p if n is -{1}", n) + "}",
    "troops derived one from another": lambda n: "rules R\ntroop t0 {}\n" + lines("troop t{1}: t{0} {{}}", n),
    "sides in a scenario": lambda n: "scenario S\n" + lines("side s{} {{ unit u }}", n),
    "units in a scenario, and likewise groups, areas, and cells if the rules take them as things":
        lambda n: scenario(f"side Red {{ unit u x {n - 1} }}"),
    "kinds of terrain": lambda n: "rules R\n" + lines("terrain t{}", n),
    "corners of an area": lambda n: scenario(
        "area A { corners: [" + "".join(f"({i}cm, {i * (n - i)}mm)," for i in range(n)) + "] }"),
    "squares or hexes on a board": lambda n: f"rules R\ngrid {{ squares: 1mm, diagonals: 1 }}\nboard: {n}mm x 1mm",
    "turns that a scenario may state": lambda n: scenario(f"turns: {n}"),
}


def figure(what):
    return int(STATED[what].split()[0].replace(",", ""))


class Limits(RamrodTest):
    def ramrod(self, *words, **options):
        """In a gigabyte, unless a sanitizer needs its great map of addresses."""
        cap = "unlimited" if os.environ.get("SANITIZERS") else 1 << 20
        return self.run_program("sh", "-c", f'ulimit -v {cap}; exec "$@"', "sh", RAMROD, *words, **options)

    def test_every_limit_has_a_test(self):
        with open(__file__, encoding="utf-8") as file:
            tests = file.read()
        self.assertEqual([what for what in STATED if what[:16] not in tests], [])

    def assert_past(self, what, *words):
        said = self.ramrod(*words, status=2).stderr
        self.assertIn(STATED[what].replace(",", ""), re.sub(r"(?m)^ *\d* \|.*", "", said).replace(",", ""), said[:1000])

    def test_at_each_limit_and_one_past_it(self):
        self.write("base.rules", "rules Base\n" + lines("setting a{}: 0", 5001))
        for what, text in CASES.items():
            with self.subTest(what):
                self.write("f.rules", text(figure(what)))
                self.ramrod("check", "f.rules")
                self.write("f.rules", text(figure(what) + 1))
                self.assert_past(what, "check", "f.rules")

    def test_nesting(self):
        what = next(what for what in STATED if what.startswith("levels of nesting"))
        for text in ("1" + " + 1" * 300, "(" * 20000 + "1" + ")" * 20000,
                     "1\nrule R { before game {" + "if yes {" * 300 + "}" * 302):
            self.write("f.rules", f"rules R\nlet a = {text}")
            self.assert_past(what, "check", "f.rules")
        self.write("f.rules", "rules R\nprocedure p() = turn" + " + 1" * 250)
        self.assertEqual(self.ramrod_json("odds", "f.rules", "p")["mean"], 251)

    def test_the_last_of_many_hooks_still_applies(self):
        what = "`allow` lines on one place, and likewise `ignore` lines"
        many = lambda line, n: ('rules R\nprocedure p(n: number) { need n > 0; roll r = d2 { "M": +1 }; result r }\n'
                                "rule Many {\n" + lines(line, n) + "}")
        for line, count, argument, mean in [("allow p if n is -{1}", 1000, -1000, 2.5),
                                            ("ignore p.r.M if n is {1}", 1000, 1000, 1.5),
                                            ("modify p.r +1 if n is {1}", 2000, 2000, 3.5)]:
            self.write("f.rules", many(line, count))
            self.assertEqual(self.ramrod_json("odds", "f.rules", "p", f"n={argument}")["mean"], mean)
        self.write("f.rules", many("forbid p if n is {1}", 2000))
        self.ramrod("odds", "f.rules", "p", "n=2000", status=1)
        for line, count in ("ignore p.r.M if n is {1}", 1001), ("allow p if n is -{1}", 20000):
            self.write("f.rules", many(line, count))
            self.assert_past(what, "check", "f.rules")

    def test_a_board(self):
        self.write("f.rules", f"rules R\nboard: {figure('the width or depth of a board')}m x 1m")
        self.ramrod("check", "f.rules")
        self.write("f.rules", f"rules R\nboard: 1m x {figure('the width or depth of a board') + 1}m")
        self.assert_refused("at most a kilometre", "check", "f.rules")

    def test_calls(self):
        most = figure("calls within calls, where each procedure is written above the one that it calls")
        for count, downward in (most, True), (2 * most, False), (most + 1, True):
            chain = [f"procedure p{i}() = p{i + 1}()" for i in range(count)] + [f"procedure p{count}() = 7"]
            self.write("f.rules", "\n".join(["rules R", *(chain if downward else reversed(chain))]))
            if count == most + 1:
                self.assert_refused("nested too deeply", "check", "f.rules")
            else:
                self.assertEqual(self.ramrod_json("odds", "f.rules", "p0")["mean"], 7)

    def test_words_values_memory_and_records(self):
        self.write("f.rules", "rules R\nlet a = [" + "1," * (figure("words and signs in a file") // 2) + "]")
        self.assert_past("words and signs in a file", "check", "f.rules")
        places = figure("values in all, with each hook and setting written out wherever it applies") // 1000
        self.write("f.rules", "rules R\nprocedure p(n: number) {\n" + lines("if n is {} {{ let v = n }}", places) +
                   "}\nrule Big { modify p.v + (" + " + ".join(["(" + " + ".join(["n"] * 30) + ")"] * 30) + ") }")
        self.assert_refused("grow too large", "check", "f.rules")
        with self.write("a.game", "").open("wb") as record:
            record.truncate((figure("the size of a game record") << 20) + 1)
        self.assert_past("the size of a game record", "replay", "a.game")

    @unittest.skipIf(os.environ.get("SANITIZERS"), "a sanitizer takes several times the memory")
    def test_memory(self):
        self.write("f.rules", "rules R\nprocedure p0() = d6\n" + lines("procedure p{1}() = p{0}()", 110000))
        self.assert_past("memory for one set of rules", "odds", "f.rules", "p0")

    def test_an_endless_loop_is_named_whatever_it_calls(self):
        self.assertIn("never seems to end", self.ramrod("play", DATA / "forced-march.rules", status=2).stderr)

    def test_files(self):
        what = next(what for what in STATED if what.startswith("files brought in"))
        for i in range(figure(what) + 1):
            self.write(f"f{i}.rules", f"rules R{i}\n" + (f'use "f{i - 1}"' if i > 0 else ""))
        self.ramrod("check", f"f{figure(what) - 1}.rules")
        self.assert_past(what, "check", f"f{figure(what)}.rules")
        self.write("f0.rules", 'rules R\nuse "f2"')
        self.assert_refused("f2.rules -> f1.rules -> f0.rules -> f2.rules", "check", "f2.rules")

    def test_cells(self):
        self.write("f.rules", 'scenario S\nside Blue { units from "f.csv" }')
        self.write("f.csv", "name\na" + "," * figure("cells in a CSV file"))
        self.assert_past("cells in a CSV file", "check", "f.rules")
        self.write("f.rules", "scenario S\nside Blue {\n" + 'units from "f.csv"\n' * 20 + "}")
        self.write("f.csv", "name\na" + "," * 50000)
        self.assert_past("cells read from CSV files in all", "check", "f.rules")

    def test_a_line_or_a_name_may_be_as_long_as_the_file(self):
        name = "x" * 100000
        self.write("f.rules", f'rules R # {name}\nprocedure p() {{ let "{name}" = 7; result {name} }}')
        self.assertEqual(self.ramrod_json("odds", "f.rules", "p")["mean"], 7)

    def test_a_game_with_no_end(self):
        self.assertEqual(figure("turns of a game that states none, after which it is `unfinished`"), 1000)
        self.write("f.rules", scenario("side Red { unit Foot }\neach turn { while turn is 1000 {} }"))
        self.assert_past("steps in one turn, such as dice and rounds of loops", "sim", "f.rules", "--games", 1)
        self.write("f.rules", scenario("side Red { unit Foot }\neach turn { while turn is 1001 {} }"))
        outcomes = self.ramrod_json("sim", "f.rules", "--games", 1)["outcomes"]
        self.assertEqual([each["result"] for each in outcomes if each["games"] > 0], ["unfinished"])
