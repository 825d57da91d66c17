"""Seeded edits of the shipped rules, and what must hold of the diff of each. DIFF_ROUNDS=N tries N times as many."""

import difflib
import itertools
import json
import os
import random
import re
import shlex
import shutil
import sys

from harness import EXAMPLES, ROOT, RULES, SAMPLES, RamrodTest

sys.path.append(str(ROOT / "tests" / "fuzz"))
from generator import Program

ROUNDS = int(os.environ.get("DIFF_ROUNDS", "1"))
CHAPTERS = sorted(f"brigade/{path.name}" for path in (RULES / "brigade").glob("*.rules"))
RULE_SETS = ["duel.rules", "brigade/fire.rules", "major-dundee.rules", "one-hour.rules", "musketry.rules"]
# Comments, quoted names, numbers with their units, words and operators. An inch mark never opens a name.
TOKEN = re.compile(r"""#.*|(?P<number>\d+)(?:\.\d+)?½?(?:d\d+)?"?|½"?|"(?:[^"\n]|"")*"|(?P<word>[^\W\d]\w*)|[<>+-]=?|\S""")
OPERATORS = {"+": "-", "-": "+", "<": ">", ">": "<", "<=": "<", ">=": ">", "+=": "-=", "-=": "+=", "and": "or",
             "or": "and", "yes": "no", "no": "yes", "up": "down", "down": "up", "before": "after", "allow": "forbid"}
MIRRORED = {"added": "removed", "removed": "added", "now allowed": "no longer allowed",
            "no longer allowed": "now allowed", "now fails": "no longer fails", "no longer fails": "now fails"}


def edit_one_token(text, kind, chance):
    """Gives the new text and the line that was edited. A name gives way to one that follows the same word elsewhere."""
    tokens = list(TOKEN.finditer(text))
    choices = []
    followers = {}
    for previous, token in zip(tokens, tokens[1:]):
        if token["word"] and previous[0] in ("is", ".", ":", "("):
            followers.setdefault(previous[0], set()).add(token[0])
    for previous, token in zip(tokens, tokens[1:]):
        if kind == "number" and token["number"]:
            choices.append((token.span("number"), [str(int(token["number"]) + 1)]))
        elif kind == "operator" and token[0] in OPERATORS:
            choices.append((token.span(), [OPERATORS[token[0]]]))
        elif kind == "name" and token["word"] and previous[0] in followers:
            others = sorted(name for name in followers[previous[0]] if name.lower() != token[0].lower())
            choices.append((token.span(), others or [token[0] + "s"]))
    if not choices:
        return text, None
    (start, end), replacements = chance.choice(choices)
    return text[:start] + chance.choice(replacements) + text[end:], text.count("\n", 0, start) + 1


def declarations(text):
    """Each with the comments and prose above it."""
    pieces, is_open = [], False
    for line in text.splitlines(keepends=True):
        starts = re.match(r"[^\s}\])]", line) is not None
        if starts and not is_open or not pieces:
            pieces.append("")
        pieces[-1] += line
        is_open = line.startswith("#") or (is_open and not line.strip())
    return pieces


def reordered(text, chance):
    """Sides, tactics, areas and troops keep their order, which can matter, and so do the files' own headings."""
    pieces = declarations(text + "\n")
    fixed = re.compile(r"^(rules|variant|scenario|use|tactics|plan|area (?!\{)|troop|side (?!\{)|add to|replace example)", re.MULTILINE)
    places = [i for i, piece in enumerate(pieces) if not fixed.search(piece)]
    for place, piece in zip(places, chance.sample([pieces[i] for i in places], len(places))):
        pieces[place] = piece
    return "".join(pieces)


def reformatted(text, chance):
    def restyle(token):
        if token["word"]:
            return chance.choice([str.upper, str.lower, str.title])(token[0])
        if re.fullmatch(r'\d+"', token[0]):
            return chance.choice([token[0], f"{token['number']}in", f"{int(token['number']) * 254 / 100}cm"])
        if token[0].startswith("##"):
            return token[0].replace(" and ", "   and ")
        return {",": " ,  ", ";": " ; "}.get(token[0], "# a remark" if token[0].startswith("#") else token[0])

    return TOKEN.sub(restyle, text).replace("\n  ", "\n\t").replace("\n\n", "\n\n\n# a remark\n")


def swap_neighbours(pieces, chance, can_swap):
    places = [i for i in range(len(pieces) - 1) if can_swap(pieces[i], pieces[i + 1])]
    if places:
        i = chance.choice(places)
        pieces[i], pieces[i + 1] = pieces[i + 1], pieces[i]
    return "".join(pieces)


def mutated(text, kind, chance):
    if kind == "declarations":
        pieces = declarations(text + "\n")
        by_word = {}
        for i, piece in enumerate(pieces):
            word = re.search(r"^(?!rules|variant|scenario|part|use)[a-z]+", piece, re.MULTILINE)
            by_word.setdefault(word and word[0], []).append(i)
        i, j = chance.sample(chance.choice([places for word, places in by_word.items() if word and len(places) > 1]), 2)
        pieces[i], pieces[j] = pieces[j], pieces[i]
        return "".join(pieces)
    if kind == "lines":
        def indent(line):
            return len(line) - len(line.lstrip()) if line.count("{") == line.count("}") and "#" not in line else 0

        return swap_neighbours(text.splitlines(keepends=True), chance, lambda a, b: indent(a) == indent(b) > 0)
    if kind == "items":
        found = chance.choice(list(re.finditer(r"(?:(?<=[:{,] )|(?<=\[))([\w :]+), ([\w :]*\w)(?=,|\]| }|$)", text, re.MULTILINE)))
        return f"{text[:found.start()]}{found[2]}, {found[1]}{text[found.end():]}"
    if kind == "rename":
        name = chance.choice(re.findall(r'^(?:rule|special|troop|area) ("[^"\n]+"|\w+)', text, re.MULTILINE))
        return re.sub(rf'(?<![\w"]){re.escape(name)}(?![\w"])', chance.choice(['"Aardvark"', '"Zouave"']), text)
    return edit_one_token(text, kind, chance)[0]


def unordered(value):
    """What a command gave, apart from the order of its lists."""
    if isinstance(value, dict):
        return {key: unordered(each) for key, each in value.items()}
    return sorted(map(unordered, value), key=str) if isinstance(value, list) else value


def book_of(name):
    """The file that brings in a chapter, or else the file itself."""
    return f"{name.split('/')[0]}.rules" if name in CHAPTERS else name


def without_examples(text):
    return "".join(piece for piece in declarations(text) if not re.search("^example", piece, re.MULTILINE))


class DiffProperties(RamrodTest):
    def setUp(self):
        super().setUp()
        for source in (RULES, EXAMPLES, SAMPLES):
            shutil.copytree(source, self.folder, dirs_exist_ok=True)
        self.files = sorted(path.name for path in self.folder.glob("*.rules"))

    def text_of(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def write_edited(self, name, text):
        """Makes edited.rules the book with that text in place of the file's. Gives the file that holds the text."""
        if name not in CHAPTERS:
            self.write("edited.rules", text.encode())
            return "edited.rules"
        book = self.text_of(book_of(name))
        use = f'use "{name.removesuffix(".rules")}"'
        self.assertIn(use, book)
        self.write("edited.rules", book.replace(use, 'use "brigade/edited"').encode())
        self.write("brigade/edited.rules", text.encode())
        return "brigade/edited.rules"

    def edits(self, names, kinds, seed):
        """Writes edited.rules for each name, taking the kinds in turn and drawing again until it compiles."""
        chance = random.Random(seed)
        for name, kind in zip(names * ROUNDS, itertools.cycle(kinds)):
            for _ in range(8):
                text, line = edit_one_token(self.text_of(name), kind, chance)
                edited = self.write_edited(name, text)
                done = self.ramrod("diff", book_of(name), "edited.rules", "--effort", 0, "--json", status=None)
                if line and done.returncode != 2:
                    yield name, edited, line, done
                    break

    def test_any_one_number_operator_or_name_is_reported_where_it_stands(self):
        tried = []
        edits = itertools.chain(self.edits(self.files + RULE_SETS * 3, ["number", "operator", "name"], seed=1),
                                self.edits(CHAPTERS, ["number"], seed=4), self.edits(CHAPTERS, ["operator", "name"], seed=5))
        for name, edited, line, done in edits:
            tried.append(name)
            with self.subTest(file=name, line=line, now=self.text_of(edited).split("\n")[line - 1]):
                report = json.loads(done.stdout)
                changes = report["changes"] + report["examples"]
                places = [(at["file"], at["line"]) for each in changes for at in (each["old_at"], each["new_at"]) if at]
                self.assertEqual(done.returncode, 1)
                self.assertTrue({(name, line), (edited, line)} & set(places), changes)
                self.assertLessEqual(len(changes), 2, changes)
        self.assertGreater(len(tried), len(self.files))
        self.assertLessEqual(set(CHAPTERS), set(tried))

    def test_reordering_and_reformatting_are_no_change(self):
        chance = random.Random(2)
        for name in (self.files + CHAPTERS) * ROUNDS:
            with self.subTest(file=name):
                self.write_edited(name, reformatted(reordered(self.text_of(name), chance), chance))
                self.assertIn("No change.", self.ramrod("diff", book_of(name), "edited.rules").stdout)

    def test_the_flat_file_is_no_change(self):
        for name in self.files if ROUNDS > 1 else sorted(path.name for path in EXAMPLES.glob("*.rules")):
            with self.subTest(file=name):
                self.write("elsewhere/flat.rules", self.ramrod("check", "--flat", name).stdout.encode())
                self.ramrod("diff", name, "elsewhere/flat.rules")

    def edits_to_rules(self, seed):
        names = RULE_SETS + CHAPTERS if ROUNDS > 1 else RULE_SETS[:3]
        for name in names:
            self.write(name, without_examples(self.text_of(name)).encode())
        return self.edits(names, ["number"], seed)

    def assert_mirrored(self, old, new):
        def gist(report, ages, turn):
            changes = [(turn(change["kind"]), *(str(change[age]) for age in ages), *(str(change[f"{age}_at"]) for age in ages),
                        sorted(change["troops"]), sorted(change["units"])) for change in report["changes"]]
            surveys = [(each["procedure"], each["coverage"], each["tried"], each["differing"],
                        sorted(turn(shift["kind"]) for shift in each["shifts"])) for each in report["procedures"]]
            odds = [(row["procedure"], str(row["result"]), *(round(row[age], 9) for age in ages)) for row in report["odds"]]
            return sorted(changes), sorted(surveys), sorted(odds)

        there, back = (self.ramrod_json("diff", *pair, status=1) for pair in ((old, new), (new, old)))
        self.assertEqual(gist(there, ("old", "new"), str), gist(back, ("new", "old"), lambda kind: MIRRORED.get(kind, kind)))
        return there

    def assert_figures_hold(self, report):
        """Gives how many it checked."""
        shifts = [shift for survey in report["procedures"] for shift in survey["shifts"][:2 * ROUNDS]]
        for shift in shifts:
            refuser = {"no longer allowed": "new", "now allowed": "old", "now fails": "new", "no longer fails": "old"}
            for age in ("old", "new"):
                if refuser.get(shift["kind"]) == age:
                    self.assertNotEqual(self.run_program(*shlex.split(shift["commands"][age]), status=None).returncode, 0)
                    continue
                for figure in shift["figures"][:ROUNDS]:
                    command = figure["commands"][age]
                    odds = self.ramrod_json(*shlex.split(command)[1:])
                    self.assertEqual({str(row["result"]): round(row["p"], 9) for row in odds["outcomes"]},
                                     {str(row["result"]): round(row[age], 9) for row in figure["outcomes"] if row[age]},
                                     command)
                    if figure["mean"][age] is not None:
                        self.assertAlmostEqual(odds["mean"], figure["mean"][age], msg=command)
        return len(shifts)

    def test_any_two_shipped_games_can_be_compared(self):
        paths = sorted(RULES.glob("*.rules"))
        for old, new in zip(paths, paths[1:] + paths[:1]):
            for words in ([old, new], [new, old], [old, new, "--full"], [new, old, "--full"]):
                self.ramrod("diff", *words, "--effort", 0, status=1)

    def test_swapping_mirrors_the_report_and_each_figure_is_what_odds_gives(self):
        checked = 0
        for old, new in [("one-hour.rules", "one-hour-awi.rules"), ("musketry.rules", "wet-powder.rules")][:ROUNDS]:
            checked += self.assert_figures_hold(self.assert_mirrored(old, new))
        for name, edited, line, _ in self.edits_to_rules(seed=3):
            with self.subTest(file=name, line=line, now=self.text_of(edited).split("\n")[line - 1]):
                checked += self.assert_figures_hold(self.assert_mirrored(book_of(name), "edited.rules"))
        self.assertGreater(checked, 4)


class NothingIsMissed(RamrodTest):
    """Whenever seeded games or exact odds differ, diff reports a change."""

    KINDS = ["declarations", "number", "lines", "operator", "items", "name", "declarations", "rename", "lines"]

    def behaviour(self, text, questions):
        self.write("played.rules", text.encode())
        commands = [["sim", "played.rules", "--games", 12, "--jobs", 1, "--players", players] for players in ("tactics", "random")]
        commands += [["odds", "played.rules", *words, "--exact"] for words in questions]
        answers = [self.ramrod(*command, "--json", status=None) for command in commands]
        return [unordered(json.loads(done.stdout, parse_float=lambda digits: round(float(digits), 9))) if done.returncode == 0
                else done.returncode for done in answers]

    def try_mutations(self, text, questions, count, seed):
        """Gives how many diff called no change, and how many a change."""
        chance, before, verdicts = random.Random(seed), None, [0, 0]
        self.write("old.rules", text.encode())
        for kind in itertools.islice(itertools.cycle(self.KINDS), count):
            edited = mutated(text, kind, chance)
            self.write("new.rules", edited.encode())
            with self.subTest(seed=seed, kind=kind, edit="\n".join(difflib.unified_diff(text.split("\n"), edited.split("\n"), n=0))):
                done = self.ramrod("diff", "old.rules", "new.rules", "--effort", int(ROUNDS > 1), status=None)
                self.assertIn(done.returncode, (0, 1, 2), done.stderr)
                if done.returncode == 2 or edited == text:
                    continue
                verdicts[done.returncode] += 1
                if done.returncode == 0:
                    before = before or self.behaviour(text, questions)
                    self.assertEqual(self.behaviour(edited, questions), before)
        return verdicts

    def assert_both_verdicts(self, tallies):
        same, changed = map(sum, zip(*tallies))
        self.assertTrue(same > 0 and changed > same / 4, (same, changed))
        if ROUNDS > 1:
            print(f"{same} mutations were no change, and {changed} were changes")

    def test_shipped_scenarios(self):
        paths = sorted(EXAMPLES.glob("*.rules")) if ROUNDS > 1 else [EXAMPLES / "weehawken.rules", EXAMPLES / "high-ground.rules"]
        self.assert_both_verdicts([self.try_mutations(without_examples(self.ramrod("check", "--flat", path).stdout), [],
                                                      len(self.KINDS) * ROUNDS, seed) for seed, path in enumerate(paths)])

    def test_random_rules(self):
        programs = [Program(seed) for seed in range(1, 2 * ROUNDS + 1)]
        self.assert_both_verdicts([self.try_mutations(without_examples(program.text), [each.words for each in program.questions[:2]],
                                                      len(self.KINDS) * min(ROUNDS, 2), seed) for seed, program in enumerate(programs)])
