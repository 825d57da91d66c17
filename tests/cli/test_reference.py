"""The manual page, the bash completion and the editor's grammar keep up with the program."""

import json
import re
import shlex
import shutil

from harness import ROOT, SAMPLES, RamrodTest

DOCS = ROOT / "docs"
KEYWORDS = re.findall(r'^    \{"(\w+)", [^,]+, [^,]+, (\w+)', (ROOT / "compiler/syntax/keywords.c").read_text(), re.M)


class Reference(RamrodTest):
    def commands(self):
        """Each with its options."""
        names = re.findall(r"(?m)^  (\w+) ", self.ramrod("--help").stdout)
        self.assertGreaterEqual(len(names), 12)
        return {name: re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", self.ramrod(name, "--help").stdout) for name in names}

    def completions(self, line):
        words = " ".join(map(shlex.quote, line.split(" ")))
        script = f'''. {shlex.quote(str(DOCS / "ramrod.bash"))}; COMP_WORDS=({words}); COMP_CWORD={line.count(" ")}
                     _ramrod; printf '%s\\n' "${{COMPREPLY[@]}}"'''
        return set(filter(None, self.run_program("bash", "-c", script).stdout.split("\n")))

    def test_the_manual_page_has_every_command_option_and_variable(self):
        page = (DOCS / "ramrod.1").read_text().replace("\\-", "-")
        common, *parts = re.split(r"(?m)^\.SS ramrod ", page.split(".SH EXIT STATUS")[0])
        described = {part.split()[0]: set(re.findall(r"(?m)^\.B\w* .*?(--[\w-]+)(?:.*(--[\w-]+))?", part)) for part in parts}
        commands = self.commands()
        self.assertEqual(set(described), set(commands))
        for name, options in commands.items():
            with self.subTest(name):
                listed = {option for pair in described[name] for option in pair if option}
                self.assertEqual(listed - {"--with", "--set"}, set(options) - set(re.findall(r"--\w+", common)))
        sources = "".join(path.read_text() for part in ("compiler", "runtime") for path in (ROOT / part).rglob("*.c"))
        for variable in re.findall(r'getenv\("(RAMROD_\w+)"', sources):
            self.assertIn(f".B {variable}\n", page)

    def test_completion_offers_every_command_and_option(self):
        commands = self.commands()
        self.assertEqual(self.completions("ramrod "), {*commands, "help", "--help", "--version"})
        for name, options in commands.items():
            self.assertEqual(self.completions(f"ramrod {name} -"), set(options))

    def test_completion_knows_what_each_word_is_for(self):
        shutil.copy(SAMPLES / "musketry.rules", self.folder)
        self.write("mill ford.rules", "")
        self.write("minutes.txt", "")
        self.assertEqual(self.completions("ramrod check --strict m"), {"musketry.rules", "mill ford.rules"})
        self.assertEqual(self.completions("ramrod sim x -o min"), {"minutes.txt"})
        self.assertEqual(self.completions("ramrod sim x --games "), set())
        self.assertEqual(self.completions("ramrod sim x --players s"), {"search"})
        self.assertEqual(self.completions("ramrod new "), {"scenario", "variant", "rules"})
        self.assertEqual(self.completions("ramrod odds musketry.rules "), {"fire_effect", "volley", "rockets"})


def coloured(line):
    """Does as TextMate does with a grammar of plain matches: the earliest wins, and of those the first listed."""
    patterns = json.loads((DOCS / "editor/ramrod.tmLanguage.json").read_text(encoding="utf-8"))["patterns"]
    scopes, at = {}, 0
    while found := [(match, rule) for rule in patterns if (match := re.compile(rule["match"]).search(line, at))]:
        match, rule = min(found, key=lambda pair: pair[0].start())
        for group, capture in rule.get("captures", {"0": rule}).items():
            scopes[match[int(group)]] = capture.get("name", "").split(".")[0]
        at = match.end()
    return scopes


class Grammar(RamrodTest):
    def test_colours(self):
        for line, expected in {
            'weapon Musket { close: up to 4", long: up to 12" } # far': {
                "weapon": "storage", "Musket": "entity", "up to": "keyword", '4"': "constant", "long": "variable",
                '12"': "constant", "# far": "comment"},
            '  unit "6"" #1 Howitzer": Guns x 2 { at: (4½”, 7.5cm) }': {
                "unit": "storage", '"6"" #1 Howitzer"': "string", "x": "keyword", "4½”": "constant", "7.5cm": "constant"},
            'ROLL dice = 2D6" + unit.table if move is not none': {
                "ROLL": "keyword", "dice": "", '2D6"': "constant", "unit": "", "table": "variable", "move": "",
                "none": "constant"},
            'procedure volley(firer: unit) { say "x" }': {
                "procedure": "storage", "volley": "entity", "unit": "", "say": "keyword", '"x"': "string"},
        }.items():
            with self.subTest(line):
                self.assertEqual({word: coloured(line).get(word) for word in expected}, expected)

    def test_every_keyword_is_known(self):
        grammar = (DOCS / "editor/ramrod.tmLanguage.json").read_text(encoding="utf-8")
        self.assertGreater(len(KEYWORDS), 80)
        self.assertEqual([word for word, _ in KEYWORDS if not re.search(rf"[(:|]{word}[|)\\]", grammar)], ["d"])

    def test_the_extension_names_its_files(self):
        parts = json.loads((DOCS / "editor/package.json").read_text())["contributes"]
        for name in parts["languages"][0]["configuration"], parts["grammars"][0]["path"]:
            self.assertTrue(json.loads((DOCS / "editor" / name).read_text(encoding="utf-8")))

    def test_the_manual_lists_the_reserved_words(self):
        listed = re.search(r"reserved words are (.*?)\.", (DOCS / "language.md").read_text(encoding="utf-8"), re.DOTALL)
        self.assertEqual(set(re.findall(r"`(\w+)`", listed[1])), {word for word, cue in KEYWORDS if cue == "RESERVED"})
