"""ramrod fmt. tests/unit/syntax_test.c checks on every shipped file that it keeps the meaning."""

import textwrap

from harness import SAMPLES, RamrodTest

UNTIDY = '''\
  RULES   “Untidy” # the title


# A note.
KIND formation:line,column ,skirmish
weapon Musket{close:up to 4”,long:4″–12″}
unit{

figures:24
\tpace : 6 inches
}
chart effect(score:number,figures:number){
||up to 12|13+|
|---|---|---|
|up to 4|0|0|  # low
|5 - 7|-|1|
|8 or more|1|d3+1|
}
## Prose.
procedure volley ( firer:unit , range:length ){
roll fire=2 D6{
"Long range":-1 if range>4" and
firer.figures<6
}
    # About the next line.
IF fire IS 5+{firer.figures-=1;result hit}
result miss
}
example "Even"{odds volley(a,3"){hit:5/6,miss:1/6}}'''
TIDY = '''\
rules "Untidy" # the title

# A note.
kind formation: line, column, skirmish
weapon Musket { close: up to 4", long: 4"-12" }
unit {
  figures: 24
  pace: 6 inches
}
chart effect(score: number, figures: number) {
  |           | up to 12 | 13+    |
  |-----------|----------|--------|
  | up to 4   | 0        | 0      |  # low
  | 5-7       | -        | 1      |
  | 8 or more | 1        | d3 + 1 |
}
## Prose.
procedure volley(firer: unit, range: length) {
  roll fire = 2d6 {
    "Long range": -1 if range > 4" and
      firer.figures < 6
  }
  # About the next line.
  if fire is 5+ { firer.figures -= 1; result hit }
  result miss
}
example "Even" { odds volley(a, 3") { hit: 5/6, miss: 1/6 } }
'''


class Fmt(RamrodTest):
    def tidied(self, text):
        return self.ramrod("fmt", "-", stdin=textwrap.dedent(text)).stdout

    def test_the_house_style(self):
        self.assertEqual(self.tidied(UNTIDY), TIDY)
        self.assertEqual(self.tidied(TIDY), TIDY)

    def test_the_samples_are_in_the_house_style(self):
        self.ramrod("fmt", "--check", *SAMPLES.glob("*.rules"))

    def test_check_lists_untidy_files_and_changes_none(self):
        untidy = self.write("untidy.rules", UNTIDY.encode())
        self.write("tidy.rules", TIDY)
        self.assertEqual(self.ramrod("fmt", "--check", "tidy.rules", "untidy.rules", status=1).stdout, "untidy.rules\n")
        self.assertEqual(untidy.read_bytes(), UNTIDY.encode())

    def test_a_file_is_saved_as_utf8_and_keeps_its_permissions(self):
        path = self.write("a.rules", UNTIDY.replace("\n", "\r\n").encode("utf-16"))
        path.chmod(0o640)
        self.ramrod("fmt", "a.rules")
        self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (TIDY.encode(), 0o640))

    def test_a_file_with_a_mistake_is_left_alone_and_the_others_are_not(self):
        broken, untidy = self.write("broken.rules", b"rules  R\ntroop {\n"), self.write("a.rules", UNTIDY.encode())
        self.assert_refused("never closed", "fmt", "broken.rules", "a.rules")
        self.assertEqual((broken.read_bytes(), untidy.read_bytes()), (b"rules  R\ntroop {\n", TIDY.encode()))

    def test_a_full_disk_loses_nothing(self):
        path = self.write("a.rules", UNTIDY.encode())
        said = self.run_program("bash", "-c", "ulimit -f 0; ramrod fmt a.rules", status=2).stderr
        self.assertIn("a.rules", said)
        self.assertEqual((path.read_bytes(), list(self.folder.iterdir())), (UNTIDY.encode(), [path]))
