"""The search player, on games small enough that the best play is known."""

from harness import RamrodTest

WAGER = """
    scenario "Wager"
    turns: 1
    side { purse: 0 }
    side Blue { unit Gambler }
    side Red { unit Banker }
    procedure bet() {
      %s
    }
    each turn { bet() }
    victory { "Purse": each side scores side.purse }
"""


class Search(RamrodTest):
    def test_it_learns_what_pays_off_beyond_the_turns_that_it_plays(self) -> None:
        self.write("siege.rules", """
            scenario "Siege"
            turns: 12
            side { stores: 0 }
            side Blue { unit Fort }
            side Red { unit Camp }
            procedure plan(player: side) {
              choose work for player { forage: { player.stores += d6 }, rest: { player.stores += d2 } }
            }
            each turn { for player in sides where turn <= 4 { plan(player) } }
            victory { "Stores": each side wins if turn is 12 and side.stores > side.opponent.stores }
        """)
        games = [self.ramrod("play", "siege.rules", "--players", "search,random", "--game", game).stdout for game in (1, 2, 3)]
        self.assertEqual([game.count("Blue: forage") for game in games], [4, 4, 4])

    def test_its_games_repeat_on_any_number_of_threads_and_in_play(self) -> None:
        self.write("wager.rules", WAGER % "choose guess for Blue from 1 to 6 { if d6 is guess { Blue.purse = guess } }")
        run = ("wager.rules", "--players", "search:24")
        reports = {self.ramrod("sim", *run, "--games", 300, "--jobs", jobs, "--json").stdout for jobs in (1, 3)}
        self.assertEqual(len(reports), 1)
        stories = [self.ramrod("play", *run, "--seed", 1, "--game", game).stdout for game in range(1, 13)]
        self.assertEqual(sum("Blue wins" in story for story in stories),
                         self.ramrod_json("sim", *run, "--games", 12)["outcomes"][0]["games"])

    def test_an_endless_loop_of_choices_is_an_error(self) -> None:
        self.write("wager.rules", WAGER % "while d6 < 7 { choose guess for Blue from 1 to 2 { Blue.purse = guess } }")
        for command in (("sim", "--games", 1), ("play",)):
            self.assert_refused("wager.rules:7:", command[0], "wager.rules", *command[1:], "--players", "search", timeout=60)
