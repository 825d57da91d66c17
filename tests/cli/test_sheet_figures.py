"""Each figure in a sheet's troop, weapon and roster tables is put back to the rules as an `expect` in an example."""

import html
import random
import re

from harness import EXAMPLES, RULES, RamrodTest

NAME = "Figures on the sheet"


def words(markup):
    return html.unescape(re.sub(r"<sup>.*?</sup>|<small>.*</small>|<span>.*</span>|<[^>]*>", "", markup)).strip()


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def rows(section):
    """Each row's class, name and figures by field."""
    body = re.sub(r"<thead>.*?</thead>", "", section)
    for kind, name, cells in re.findall(r'<tr( class="group")?><th[^>]*>(.*?)</th>(.*?)</tr>', body):
        figures = re.findall(r'<td class="value[^"]*" data-heading="([^"]*)">(.*?)</td>', cells)
        yield kind, words(name), {words(field).lower().replace(" ", "_"): words(shown) for field, shown in figures}


def section(page, heading):
    found = re.search(rf"(?s)<section><h2>{heading}</h2>.*?</section>", page)
    return found.group(0) if found else ""


class SheetFigures(RamrodTest):
    def claims(self, owner, field, shown, source):
        """Lines of an example that hold only if the field reads as it is shown."""
        value, shown = f"{owner}.{field}", shown.replace("−", "-").lstrip("+")
        if dice := re.fullmatch(r"(\d*)D(\d+)([+-]\d+)?", shown):
            count, sides, bonus = int(dice[1] or 1), int(dice[2]), int(dice[3] or 0)
            return [f"dice {', '.join([str(sides)] * count)}", f"expect {value} is {count * sides + bonus}"]
        if shown == "–":
            return self.blank(value, field, source)
        if shown.startswith("up to "):
            return [f"expect {shown[6:]} is {value} and ({shown[6:]} + 1mm) is not {value}"]
        if field == "base":
            return [f"expect {value}.{part} is {size}" for part, size in zip(("width", "depth"), shown.split(" × "))]
        if shown == "yes":
            return [f"expect {value}"]
        if re.fullmatch(r"\d+\+", shown):
            return [f"expect {shown[:-1]} is {value} and {int(shown[:-1]) - 1} is not {value} and 99 is {value}"]
        if re.fullmatch(r"-?[\d.½¼¾]+(\"|cm|°| squares?| hex(es)?)?", shown):
            return [f"expect {value} is {shown}"]
        if re.search(rf"\b{field}: *(set of|\[)", source):
            members = [quoted(each) if " " in each else each for each in shown.split(", ")]
            return [f"expect count({value}) is {len(members)}", *(f"expect {each} is in {value}" for each in members)]
        if re.search(rf"\b{field}: *unit\b", source):
            return [f"expect {value} is {quoted(self.side)}.{quoted(shown)}"]
        name = shown.replace(" ", "_")
        return [f"expect {value} is {name if name.isidentifier() and name in source else quoted(shown)}"]

    def blank(self, value, field, source):
        if re.search(rf"\b{field}: *set of", source):
            return [f"expect count({value}) is 0"]
        if re.search(rf"\b{field}: *(flag|yes|no)\b", source):
            return [f"expect not {value}"]
        if re.search(rf"\b{field}: *\d+(?![\d\"dc½.]| squ)", source):
            return [f"expect {value} is none or {value} is 0"]
        return [f"expect {value} is none"]

    def examples(self, page, source):
        examples = []
        for _, troop, figures in rows(section(page, "Troops")):
            lines = [f"unit fresh: {quoted(troop)}"]
            examples.append(lines + [line for each in figures.items() for line in self.claims("fresh", *each, source)])
        lines = [line for _, weapon, figures in rows(section(page, "Weapons")) for each in figures.items()
                 for line in self.claims(f"weapon.{quoted(weapon)}", *each, source)]
        # Names repeat, so a roster's units are taken in the order in which they are declared.
        rosters = re.findall(r'(?s)class="roster"[^>]*><h2>(.*?) <span>(.*?)</section>', page)
        for number, (side, roster) in enumerate(rosters):
            left, self.side = f"left{number}", words(side)
            lines.append(f"let {left} = side.{quoted(self.side)}.roster")
            for place, (_, name, figures) in enumerate(row for row in rows(roster) if not row[0]):
                unit = f"unit{number}_{place}"
                figures.pop("starts", None)
                lines.append(f"let {unit} = first({left})")
                lines += [line for each in figures.items() for line in self.claims(unit, *each, source)]
                lines.append(f"repeat {(re.findall(r' × (.*)', name) or [1])[0]} {{ {left} -= first({left}) }}")
        return [*examples, lines]

    def compare(self, text):
        """Gives the number of figures that were compared."""
        path = self.write("game.rules", text)
        source = self.ramrod("check", "--flat", path).stdout
        examples = self.examples(self.ramrod("print", path).stdout, source)
        added = "".join(f'\nexample "{NAME} {i}" {{\n' + "\n".join(lines) + "\n}\n" for i, lines in enumerate(examples))
        done = self.ramrod("test", self.write("game.rules", text + added), status=None)
        # A mutation may well fail the rules' own examples.
        said = done.stdout + done.stderr
        self.assertIn(done.returncode, (0, 1), said)
        self.assertEqual(re.findall(f'example "{NAME}.*', said), [], text[-600:])
        return added.count("expect ")

    def test_shipped_rules_and_scenarios(self):
        count = 0
        for path in sorted(RULES.glob("*.rules")):
            with self.subTest(path.name):
                count += self.compare(f'variant "Same" of "{path.stem}"\n')
        for path in sorted(EXAMPLES.glob("*.rules")):
            with self.subTest(path.name):
                count += self.compare(path.read_text())
        self.assertGreater(count, 1000)

    def test_mutated_rules(self):
        games = [("lundys-lane", "pace", "Artillery"), ("rio-grande", "pace", "Lancers"),
                 ("high-ground", "move", "Cavalry")]
        for seed in range(12):
            chance = random.Random(seed)
            name, field, troop = games[seed % len(games)]
            measure = "cm" if name == "rio-grande" else '"'
            targets = [f"unit.{field}", f"{troop}.{field}"] + ["weapon.bands"] * (name != "high-ground")
            text = (EXAMPLES / f"{name}.rules").read_text()
            for i in range(chance.randint(2, 5)):
                operation = chance.choice([f"+{chance.randint(1, 4)}{measure}", "* 2",
                                           f"at most {chance.randint(200, 300)}{measure}"])
                target = chance.choice(targets)
                overrides = f' overrides "Rule {chance.randrange(i)}"' if i and chance.random() < 0.3 else ""
                condition = chance.choice(["", "", " if turn is 1", " if turn is 2"])
                text += f'\nrule "Rule {i}" {{ modify {target} {operation}{overrides}{condition} }}'
            text += chance.choice(["", '\nrule "Pardon" { ignore "Rule 0" }',
                                   f'\nspecial "Fleet" {{ modify unit.{field} +1{measure} }}\nunit {{ has "Fleet" }}'])
            with self.subTest(seed=seed):
                self.assertGreater(self.compare(text + "\n"), 10)
