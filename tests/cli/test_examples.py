"""The test command."""

from harness import SAMPLES, RamrodTest


class ExampleTest(RamrodTest):
    def test_the_samples_pass(self) -> None:
        said = self.ramrod("test", SAMPLES / "musketry.rules", SAMPLES / "wet-powder.rules", SAMPLES / "dice.rules")
        self.assertRegex(said.stdout, r"2 examples passed\n.*1 example passed\n.*no examples\n")

    def test_a_failure_is_an_answer_and_not_an_error(self) -> None:
        said = self.ramrod("test", self.write("a.rules", "rules A\nexample Wrong { expect 1 is 2 }\n"), status=1)
        self.assertIn("0 examples passed, 1 failed", said.stdout)
        self.assertEqual(said.stderr, "")

    def test_an_error_in_one_file_does_not_stop_the_next(self) -> None:
        said = self.ramrod("test", self.write("bad.rules", "rules"), SAMPLES / "musketry.rules", status=2)
        self.assertIn("2 examples passed", said.stdout)
