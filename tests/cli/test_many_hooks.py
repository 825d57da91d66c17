"""Hooks on one place are joined into one condition, which must not grow deeper than the stack can follow."""

from harness import RamrodTest


def allowed_for_each(count):
    hooks = "".join(f"  allow p if n is {-i}\n" for i in range(1, count + 1))
    return f"rules R\nprocedure p(n: number) {{\n  need n > 0\n  result n\n}}\nrule Many {{\n{hooks}}}\n"


class ManyHooks(RamrodTest):
    def test_the_last_of_a_thousand_still_applies(self):
        self.write("f.rules", allowed_for_each(1000))
        self.assertEqual(self.ramrod_json("odds", "f.rules", "p", "n=-1000")["mean"], -1000)

    def test_more_are_refused(self):
        for count in (1001, 20000):
            self.write("f.rules", allowed_for_each(count))
            self.assert_refused("more than 1,000 conditions", "check", "f.rules")
