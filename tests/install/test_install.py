"""Installs from the tarball and from a clone, deletes the sources, and uses what was installed."""

import json
import re
import shutil
import unittest
from pathlib import Path

from harness import ROOT, RamrodTest
from links import dead_links

EMBEDDER = """
    #include "club.h"
    #include <stdio.h>

    int main(void)
    {
        RrGame *game = rr_game_new(&club_module);
        RrStatus status = rr_play(game);
        printf("%s %s\\n", rr_module_title(&club_module), status == RR_DONE ? "played" : "failed");
        rr_game_free(game);
        return 0;
    }
"""

EVERY_COMMAND = ["new scenario ambush", "check ambush.rules", "fmt ambush.rules", "test rules/duel.rules",
                 "odds samples/musketry volley firer=Regulars target=Redcoats range=3in", "show duel",
                 "play examples/weehawken.rules --record a.game", "replay a.game -o a.html",
                 "sim ambush.rules --games 2 --shard 1/1 -o part", "merge part", "print ambush.rules -o b.html",
                 "diff samples/musketry --with samples/wet-powder", "build samples/dice", "lsp"]
PLAYABLE = "print examples/weehawken.rules --playable -o game.html".split()
END_OF_EDITING = "".join(f"Content-Length: {len(message)}\r\n\r\n{message}" for message in (
    '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}',
    '{"jsonrpc":"2.0","id":2,"method":"shutdown"}', '{"jsonrpc":"2.0","method":"exit"}'))


class Install(RamrodTest):
    def make(self, sources: Path, *words: object) -> None:
        self.run_program("make", "-s", "-C", sources, "CFLAGS=-O0", *words, timeout=600)

    def use_installation(self, prefix: Path) -> None:
        scenario = (prefix / "share/ramrod/examples/weehawken.rules").read_text(encoding="utf-8")
        self.assertIn('using "duel"', scenario)
        club = self.write("elsewhere/club.rules", scenario.encode()).parent
        ramrod = prefix / "bin/ramrod"
        options = {"cwd": club, "env": {"XDG_CACHE_HOME": str(self.folder / "cache"),
                                        "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}}
        self.assertIn("Turn 1", self.run_program(ramrod, "play", "club.rules", "--seed", 1, **options).stdout)
        results = json.loads(self.run_program(ramrod, "sim", "club.rules", "--games", 20, "--json", **options).stdout)
        self.assertEqual(sum(outcome["games"] for outcome in results["outcomes"]), 20)

        self.run_program(ramrod, "build", "club.rules", "--no-library", **options)
        self.write("elsewhere/main.c", EMBEDDER)
        flags = self.run_program("pkg-config", "--cflags", "--libs", "ramrod", **options).stdout.split()
        self.run_program("cc", "-Wall", "-Wextra", "-Werror", "main.c", "club.c", *flags, "-o", "club", **options)
        self.assertIn("played", self.run_program(club / "club", **options).stdout)
        self.assertTrue((prefix / "share/man/man1/ramrod.1").exists())
        self.assertIn("Jansson", (prefix / "share/doc/ramrod/NOTICES").read_text(encoding="utf-8"))
        manual = prefix / "share/doc/ramrod"
        self.assertTrue((manual / "tutorial.md").exists())
        self.assertEqual(dead_links(manual.rglob("*.md"), manual), [])

        listed = set(re.findall(r"(?m)^  (\w+) ", self.run_program(ramrod, "--help").stdout))
        self.assertEqual(listed, {command.split()[0] for command in EVERY_COMMAND})
        for command in EVERY_COMMAND:
            self.run_program(ramrod, *command.split(), status=int(command.startswith("diff")), **options,
                             stdin=END_OF_EDITING if command == "lsp" else "")

    def test_from_the_tarball_by_way_of_a_staging_folder(self) -> None:
        self.make(ROOT, "dist", f"BUILD={self.folder}")
        self.run_program("tar", "xf", next(self.folder.glob("ramrod-*.tar.gz")))
        sources = next(path for path in self.folder.glob("ramrod-*") if path.is_dir())
        prefix, staging = self.folder / "prefix", self.folder / "staging area"
        self.make(sources, "install", f"PREFIX={prefix}", f"DESTDIR={staging}", "ENGINE_TOO=no")
        self.assertFalse(prefix.exists())
        shutil.copytree(f"{staging}{prefix}", prefix)

        own = self.write(f"{staging}{prefix}/share/ramrod/rules/own.rules", 'rules "Own"\n')
        self.make(sources, "uninstall", f"PREFIX={prefix}", f"DESTDIR={staging}")
        self.assertEqual([path for path in staging.rglob("*") if not path.is_dir()], [own])
        shutil.rmtree(sources)
        self.use_installation(prefix)

    def test_the_engine_for_playable_pages(self) -> None:
        """From this tree, since to build the engine again would take minutes."""
        self.run_program("make", "-s", "-C", ROOT, "install", f"PREFIX={self.folder / 'prefix'}", timeout=600)
        self.run_program(self.folder / "prefix/bin/ramrod", *PLAYABLE)
        self.assertIn("Weehawken", (self.folder / "game.html").read_text(encoding="utf-8"))

    @unittest.skipUnless((ROOT / ".git").exists(), "this is not a git checkout")
    def test_from_a_clone(self) -> None:
        sources, prefix = self.folder / "clone", self.folder / "prefix"
        self.run_program("git", "clone", "--quiet", ROOT.as_uri(), sources)
        self.make(sources, "install", f"PREFIX={prefix}", "ENGINE_TOO=no")
        shutil.rmtree(sources)
        self.use_installation(prefix)
        self.assertIn("make web", self.run_program(prefix / "bin/ramrod", *PLAYABLE, status=2).stderr)
