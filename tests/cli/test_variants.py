"""Several variants at once, settings, and the flat file. See also tests/unit/resolve_test.c."""

import itertools
import shutil

from harness import EXAMPLES, ROOT, RamrodTest

VARIANTS = {
    "rain": 'rule "Rain" { after shoot { log = log * 10 + 1 } }\nadd to shoot.fire { "Wet": -1 }',
    "mud": 'rule "Mud" { after shoot { log = log * 10 + 2 } }\nadd to kind grade { Elite }\nunit { stuck: no }',
}


class Variants(RamrodTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/language/variants/parts/skirmish.rules", self.folder)
        for name, text in VARIANTS.items():
            self.write(f"{name}.rules", f'variant "{name}" of "skirmish"\n{text}\n')

    def flat(self, path, *variants):
        return self.ramrod("check", "--flat", path, *(f"--with={name}" for name in variants)).stdout

    def test_nor_does_it_change_a_shipped_game(self):
        runs = [self.ramrod_json("sim", EXAMPLES / "rio-grande.rules", "--games", 2, "--with", first, "--with", second,
                                 env={"RAMROD_CC": "tcc"} if shutil.which("tcc") else None)["outcomes"]
                for first, second in itertools.permutations(["major-dundee-dice-cannon", "major-dundee-half-distances"])]
        self.assertEqual(runs[0], runs[1])

    def test_triggers_run_base_first_and_then_by_name(self):
        self.write("deeper.rules", 'variant "Deeper" of "rain"\nrule "Fog" { after shoot { log = log * 10 + 3 } }\n')
        self.write("flat.rules", self.flat("deeper.rules", "mud"))
        for words in (["skirmish.rules", "--with", "deeper", "--with", "mud"], ["flat.rules"]):
            odds = self.ramrod_json("odds", *words, "shoot", "firer=Infantry", "target=Infantry", "--of", "log")
            self.assertEqual([each["result"] for each in odds["outcomes"]], [213])

    def test_a_shared_ancestor_applies_once(self):
        self.write("left.rules", 'variant "Left" of "rain"\n')
        self.write("deep/right.rules", 'variant "Right" of "../rain"\n')
        odds = self.ramrod_json("odds", "left.rules", "--with", "deep/right", "--with", "rain", "--with", "./rain.rules",
                                "shoot", "firer=Infantry", "target=Infantry")
        self.assertAlmostEqual(odds["mean"], 2.5)

    def test_an_installed_variant_applies_to_a_copy_with_an_edited_chapter(self):
        shutil.copy(ROOT / "rules/brigade.rules", self.folder)
        self.write("brigade/fire.rules", (ROOT / "rules/brigade/fire.rules").read_bytes() + b"let smoke = 3\n")
        self.assertIn("let smoke = 3", self.flat("brigade.rules", "war-of-1812"))

    def test_a_field_left_at_its_default_is_the_same_place_however_it_is_reached(self):
        self.write("base.rules", 'rules "Base"\nweapon { weight: 1 }\nweapon Gun { close: up to 4" }\n'
                                 "unit { figures: 24 }\ntroop Foot {}\n")
        for block, address in [("change troop Foot { figures: 10 }", "Foot.figures"), ("change Foot.figures = 10", "Foot.figures"),
                               ("add to troop Foot { figures: 10 }", "Foot.figures"), ("change weapon Gun { weight: 10 }", "Gun.weight")]:
            for first, second in ("ab", "ba"):
                with self.subTest(block, first=first):
                    self.write(f"{first}.rules", f'variant {first} of "base"\n{block}\n')
                    self.write(f"{second}.rules", f'variant {second} of "base"\nchange {address} = 12\n')
                    said = self.assert_refused(f"disagree about {address}", "check", "base.rules", "--with", "a", "--with", "b")
                    self.assertRegex(said, r"(?ms)^b\.rules:2:\d+: error.*^a\.rules:2:\d+: note")
                    self.write(f"{second}.rules", f'variant {second} of "base"\nchange {address} = 10\n')
                    self.assertEqual(self.flat("base.rules", "a", "b").count(": 10"), 1)

    def test_an_example_that_two_variants_rewrite_is_left_out(self):
        self.write("base.rules", 'rules "Base"\nlet n = 1\nexample "N" { expect n is 1 }\nexample "Odd" { expect n > 0 }\n')
        for name, bonus in [("two", 2), ("four", 4)]:
            self.write(f"{name}.rules", f'variant {name} of "base"\nrule {name} {{ modify n +{bonus} }}\n'
                                        f'replace example "N" {{ expect n is {1 + bonus} }}\n')
        self.ramrod("test", "base.rules", "--with", "two", "--with", "four")
        self.assertEqual(self.flat("base.rules", "two", "four").count("\nexample"), 1)

    def test_the_flat_file_plays_the_same_games(self):
        self.write("alone/flat.rules", self.flat(EXAMPLES / "pitched-battle.rules", "one-hour-awi", "one-hour-cards"))
        flat = self.ramrod("play", "alone/flat.rules", "--seed", 4).stdout
        whole = self.ramrod("play", EXAMPLES / "pitched-battle.rules", "--with", "one-hour-cards", "--with", "one-hour-awi",
                            "--seed", 4).stdout
        self.assertEqual(flat, whole)

    def test_a_setting(self):
        question = ["odds", "skirmish.rules", "is_broken", "troops=Infantry", "troops.hits=2"]
        self.assertEqual(self.ramrod_json(*question)["outcomes"][0]["result"], "no")
        self.assertEqual(self.ramrod_json(*question, "--set", "Toughness=2")["outcomes"][0]["result"], "yes")
        self.assert_refused('did you mean "toughness"', *question, "--set", "tuffness=2")
        self.assert_refused("must be a number", *question, "--set", "toughness=2in")
        self.assert_refused("NAME=VALUE", *question, "--set", "toughness")
