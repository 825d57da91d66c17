"""The test command: each way in which an example can fail says where, and what was found."""

from harness import SAMPLES, RamrodTest

RULES = """rules "Test"
deck pack { ace, king x 2 }
procedure throw() { result d6 }
procedure pick(player: side) {
  choose way for player { left: result 1; right: result 2; back if no: result 3 }
}
procedure forever() { while d6 < 7 { }; result 0 }
"""


class ExampleTest(RamrodTest):
    def test_the_samples_pass(self) -> None:
        said = self.ramrod("test", SAMPLES / "musketry.rules", SAMPLES / "wet-powder.rules", SAMPLES / "dice.rules")
        self.assertRegex(said.stdout, r"2 examples passed\n.*1 example passed\n.*no examples\n")

    def test_failures(self) -> None:
        cases = [
            ("dice 3; expect throw() is 4", "expected throw() is 4, but found 3"),
            ("dice 7; throw()", "the example gives 7, but the die has no such face"),
            ("throw()", "this needs another die"),
            ("dice 1, 2, 3; throw()", "dice left over: 2, 3"),
            ("pick(Blue)", "this needs a choice"),
            ("choices back; pick(Blue)", "the example gives back, but that is not one of the options"),
            ("choices left, right; pick(Blue)", "choices left over: right"),
            ("dice ace, ace; draw(pack); draw(pack)", "that card is not in the deck"),
            ("odds pick(Blue) { 1: 1/3, 2: 2/3 }", "expected the chance of 1 to be 1/3, but found 1/2"),
            ("odds forever() { 0: 1 }", "this loop can go on for ever"),
        ]
        examples = "".join(f'example "Case {number}" {{ {body} }}\n' for number, (body, _) in enumerate(cases))
        path = self.write("test.rules", RULES + examples + 'example "Sound" { dice 2; expect throw() is 2 }\n')
        said = self.ramrod("test", path, status=1).stdout
        for number, (_, message) in enumerate(cases):
            line = next(line for line in said.splitlines() if f'"Case {number}" fails' in line)
            self.assertIn(message, line)
            self.assertIn(f"test.rules:{number + 8}:", said)
        self.assertNotIn("remove example", said)
        self.assertIn("the options are left, right", said)
        self.assertIn("the odds are { 1: 1/2, 2: 1/2 }", said)
        self.assertIn(f"1 example passed, {len(cases)} failed", said)

    def test_a_variant_is_told_how_to_drop_an_example(self) -> None:
        path = self.write("dry.rules", f'variant "Dry" of "{SAMPLES}/musketry"\nremove special "Buck and Ball"\n')
        self.assertIn('remove example "Buck and Ball at close range"', self.ramrod("test", path, status=1).stdout)

    def test_an_error_in_one_file_does_not_stop_the_next(self) -> None:
        said = self.ramrod("test", self.write("bad.rules", "rules"), SAMPLES / "musketry.rules", status=2)
        self.assertIn("2 examples passed", said.stdout)
