"""Hand-to-hand combat and army lists in the One-Hour variant for the American War of Independence.

Where the text is unclear, we read it so:
A1  The Patriots' table stands, though its third row is not what the prose would give.
A2  D6-2 is never less than 0.
A4  A unit that was converted to Skirmishers may have rifles.
"""

from typing import Iterator, NamedTuple

from chances import D6, Entry, die, either, entry, total


class Army(NamedTuple):
    infantry: int
    artillery: int
    skirmisher: int
    cavalry: int


# A row for each face of the die.
FRONTIER = [Army(3, 0, 3, 0)] * 3 + [Army(4, 0, 2, 0)] * 3
ARMY_LISTS = {
    "british": [Army(4, 1, 0, 1), Army(3, 1, 2, 0), Army(4, 0, 1, 1),
                Army(4, 1, 0, 1), Army(4, 1, 1, 0), Army(4, 0, 1, 1)],
    "indian_loyalist": FRONTIER,
    "indian": [Army(0, 0, 6, 0)] * 6,
    "patriot": [Army(3, 1, 1, 1), Army(3, 1, 2, 0), Army(3, 0, 2, 1),
                Army(4, 1, 0, 1), Army(4, 1, 1, 0), Army(4, 0, 1, 1)],
    "patriot_v_indian": FRONTIER,
}
BLOWS = (("infantry D6", "literal", D6), ("skirmisher D6-2", "A2", D6.read(lambda face: max(face - 2, 0))))


def armies() -> Iterator[Entry]:
    for name, rows in ARMY_LISTS.items():
        raised = die(rows)
        reading = "A1" if name == "patriot" else "literal"
        yield entry("army_composition", f"army={name}", reading,
                    raised.read(lambda army: "inf={} art={} skirm={} cav={}".format(*army)))
        for column, arm in enumerate(Army._fields):
            yield entry("army_unit_count", f"army={name} type={arm}", reading, die([row[column] for row in rows]))
        if name.startswith("patriot"):
            yield either("rifle_available", f"army={name}", f"{reading},A4",
                         raised.read(lambda army: army.skirmisher > 0), "yes", "no")


def entries() -> Iterator[Entry]:
    for attacker, reading, blow in BLOWS:
        for rounds in range(1, 5):
            yield entry("hand_to_hand_hits", f"{attacker} {rounds=} no terrain or flank effect", reading,
                        total(rounds, blow))
    yield from armies()
