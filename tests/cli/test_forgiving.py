"""Text as people really type, paste and save it gives the same rules as clean text."""

import re

from harness import SAMPLES, RamrodTest

CLEAN = (SAMPLES / "musketry.rules").read_text(encoding="utf-8") + '''
troop "Jäger" { figures: 2 * 3 }
troop "Légion": Jäger {}
weapon Gun { close: up to 4.5", long: up to 2' }
'''
NAME = re.compile(r'(?<!\d)"([^"\n]*)"')


def inches(mark):
    return re.sub(r'(?<=\d)"', mark, CLEAN)


CURLY = re.sub(r'(?<=\d)"', "”", NAME.sub(r"“\1”", CLEAN)).replace("2'", "2’")
TYPED = {
    "curly quotes": CURLY,
    "German quotes": NAME.sub(r"„\1“", CLEAN),
    "primes": inches("″").replace("2'", "2′"),
    "two apostrophes": inches("''"),
    "4 in": inches(" in"),
    "4 inches": inches(" inches"),
    "a half": CLEAN.replace("4.5", "4½"),
    "a half typed out": CLEAN.replace("4.5", "4 1/2"),
    "the times sign": CLEAN.replace("*", "×"),
    "X": CLEAN.replace("*", "X"),
    "en dashes": CLEAN.replace("-", "–"),
    "minus signs": CLEAN.replace("-", "−"),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "tabs": re.sub(r"(?m)^ +|(?<=:) +", "\t", CLEAN),
    "2 D6": CLEAN.replace("2d6", "2 D6"),
    "accents not composed": CLEAN.replace("ä", "a\u0308", 1).replace("é", "e\u0301"),
    "no last line end": CLEAN.rstrip(),
    "spaces at line ends": CLEAN.replace("\n", " \t\n"),
}
SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CURLY.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": CURLY.replace("-", "–").encode("cp1252"),
}


class Forgiving(RamrodTest):
    def flat(self, contents):
        self.write("m.rules", contents)
        return self.ramrod("check", "--flat", "m.rules").stdout

    def test_each_form_gives_the_same_rules(self):
        clean = self.flat(CLEAN.encode())
        for name, contents in {**{name: text.encode() for name, text in TYPED.items()}, **SAVED}.items():
            with self.subTest(name):
                self.assertNotEqual(contents, CLEAN.encode())
                self.assertEqual(self.flat(contents), clean)

    def test_a_position_counts_characters_whatever_the_encoding(self):
        text = 'rules R\r\n\r\ntroop “Jäger” { pace: 4,5cm }\r\n'
        for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252":
            self.write("m.rules", text.encode(encoding))
            said = self.assert_refused("m.rules:3:23: error: this comma could be a decimal comma", "check", "m.rules")
            self.assertIn("    3 | troop “Jäger” { pace: 4,5cm }\n      |                       ^~~~~\n", said)

    def test_what_is_not_plain_text_is_named(self):
        for contents, message in [
            (b"{\\rtf1\\ansi rules}", "a rich text (RTF) file"),
            (b"PK\x03\x04\x14\x00", "a Word, Excel or OpenDocument file"),
            (b"\xd0\xcf\x11\xe0\xa1\xb1", "a Word or Excel file"),
            (b"%PDF-1.7", "a PDF file"),
            (b"rules R\n\x00\x01", "m.rules:2:1: error: this is not plain text"),
            ("rules R\n# ää ".encode() + b"\xe4 \n", "m.rules:2:6: error: this is not plain text"),
            (b"", "this file is empty"),
            (b"troop Foot {}", "a file starts by saying what it is"),
        ]:
            with self.subTest(message):
                self.write("m.rules", contents)
                self.assertEqual(self.assert_refused(message, "check", "m.rules").count(": error: "), 1)

    def test_a_length_needs_its_unit(self):
        self.write("m.rules", 'rules R\nunit { pace: 6" }\ntroop Horse { pace: 12 }\n')
        self.assert_refused("a length needs its unit", "check", "m.rules")
