"""What the end-to-end tests share: a scratch folder, and a way to run ramrod in it."""

import json
import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path
from typing import Any, Mapping, Optional, Union

ROOT = Path(__file__).resolve().parents[2]
RAMROD = Path(os.environ.get("RAMROD", ROOT / "build" / "ramrod")).resolve()
RULES = ROOT / "rules"
EXAMPLES = ROOT / "examples"
SAMPLES = ROOT / "tests" / "samples"
DATA = ROOT / "tests" / "data"


def environment(changes: Optional[Mapping[str, str]] = None) -> dict[str, str]:
    """Keeps the user's settings and cache out of the tests, which share a cache in the build folder."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("RAMROD_", "GIT_"))}
    path = f"{RAMROD.parent}{os.pathsep}{os.environ['PATH']}"
    return {**kept, "PATH": path, "XDG_CACHE_HOME": str(ROOT / "build" / "cache"), **(changes or {})}


class RamrodTest(unittest.TestCase):
    """Each test has an empty folder of its own, self.folder, in which commands run."""

    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="ramrod-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, contents: Union[str, bytes]) -> Path:
        """Text loses its indentation and a first empty line; bytes are written as they are."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, str):
            contents = textwrap.dedent(contents).removeprefix("\n").encode()
        path.write_bytes(contents)
        return path

    def run_program(self, *words: object, status: Optional[int] = 0, stdin: str = "",
                    env: Optional[Mapping[str, str]] = None, cwd: Optional[Path] = None,
                    timeout: float = 120) -> "subprocess.CompletedProcess[str]":
        """Fails the test unless the exit status is `status`; None accepts 0, 1 and 2."""
        command = [str(word) for word in words]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", errors="replace",
                              env=environment(env), cwd=cwd or self.folder, timeout=timeout, check=False)
        self.assertIn(done.returncode, (0, 1, 2) if status is None else (status,),
                      f"\n$ {' '.join(command)}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
        return done

    def ramrod(self, *words: object, **options: Any) -> "subprocess.CompletedProcess[str]":
        return self.run_program(RAMROD, *words, **options)

    def ramrod_json(self, *words: object, **options: Any) -> Any:
        return json.loads(self.ramrod(*words, "--json", **options).stdout)

    def assert_refused(self, message: str, *words: object, **options: Any) -> str:
        """The command exits with 2 and says `message`. Gives all that it said."""
        said = self.ramrod(*words, status=2, **options).stderr
        self.assertIn(message, said)
        return said
