"""Programs that link a generated module with libramrod and libm, and nothing else."""

import os
import re

from harness import EXAMPLES, RAMROD, ROOT, RamrodTest

WEEHAWKEN = EXAMPLES / "weehawken.rules"
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-I.", f"-I{ROOT}/runtime/include",
         *os.environ.get("SANITIZERS", "").split()]

SAME_GAMES = """
#include "weehawken.h"
#include <stdio.h>

int main(void)
{
    RrGame *game = rr_game_new(&weehawken_module);
    int wins = 0;
    for (uint64_t number = 1; number <= 500; number++) {
        rr_game_reset(game, 7, number);
        wins += rr_play(game) == RR_DONE && rr_winner(game) == WEEHAWKEN_SIDE_BURR_S_PARTY;
    }
    printf("%d", wins);
    rr_game_free(game);
}
"""


class Embedding(RamrodTest):
    def output_of(self, program: object, *flags: str) -> str:
        self.ramrod("build", WEEHAWKEN, "--no-library")
        self.run_program("cc", *FLAGS, *flags, program, "weehawken.c", RAMROD.parent / "libramrod.a", "-lm")
        return self.run_program("./a.out").stdout

    def test_the_example(self) -> None:
        said = self.output_of(EXAMPLES / "embed" / "embed.c")
        # A firer who stands still hits on 4 or more at standard range.
        self.assertAlmostEqual(int(re.findall(r"hits with (\d+) of 10000", said)[0]), 5000, delta=200)
        self.assertRegex(said, r"(Hamilton falls\.\nBurr|Burr falls\.\nHamilton)'s party wins, after \d\d+ choices")

    def test_the_manual(self) -> None:
        page = (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8")
        program, output = re.findall(r"^```(?:c|text)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
        self.assertEqual(self.output_of(self.write("main.c", program)), output)

    def test_a_straight_module_plays_the_games_of_sim(self) -> None:
        wins = self.ramrod_json("sim", WEEHAWKEN, "--games", 500, "--seed", 7)["outcomes"][0]["games"]
        self.assertEqual(self.output_of(self.write("main.c", SAME_GAMES), "-DRR_STRAIGHT"), str(wins))

    def test_the_library_links_into_a_shared_one(self) -> None:
        wins = self.output_of(self.write("main.c", SAME_GAMES))
        self.run_program("cc", *FLAGS, "-shared", "-fPIC", "-o", "libgame.so", "weehawken.c", "-Wl,--whole-archive",
                         RAMROD.parent / "libramrod.a", "-Wl,--no-whole-archive", "-lm")
        self.run_program("cc", *FLAGS, "main.c", self.folder / "libgame.so")
        self.assertEqual(self.run_program("./a.out").stdout, wins)
