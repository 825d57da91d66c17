"""Small arms and cannon in the Major Dundee game.

Where the text is unclear, we read it so:
M2  Shots hit as the author played them: +1 at short range, and nothing for medium or long.
M3  The leader's "2+" is +2, in place of a character's +1.
M4  A revolver is a pistol, with three shots for anyone. A shotgun has two at the basic score, and all else one.
    A shot may be certain or impossible.
M5  Cover replaces the general save even where it is worse, and the save against cannon replaces both.
    A character's save is a second roll.
M6  A shot scatters 2D6 inches, at long range only, and its blast has a radius of 4 inches.
M7  After an explosion each further 1 takes one more gun, until another score comes up. The dice method has no saves.
"""

from itertools import product
from typing import Iterator

from chances import D6, TWO_D6, Chances, Entry, at_least, certain, count, die, either, entry

BANDS = ("short", "medium", "long")
COVERS = ("open", "soft", "hard")
SHOTS = {"long_arm": 1, "shotgun": 2, "pistol": 3}
FIRER_BONUS = {"trooper": 0, "character": 1, "leader_plus2": 2}
SCORE_TO_HIT = {"american": 4, "other": 5}
PISTOL_SCORE_TO_HIT = {"american": 5, "other": 6}
COVER_SAVE = {"soft": 5, "hard": 4}
CHARACTER_SAVE = 5

CANNON_SAVE = 5
CANNON_SCORE_TO_HIT = {"short": 4, "medium": 5, "long": 6}
BLAST_RADIUS = 4
SCATTER = die([True] * 2 + [False] * 4).then(lambda bullseye: certain(0) if bullseye else TWO_D6)
MISHAP = D6.read(lambda face: "explodes" if face == 1 else "misfire")
TOUCH_OFF = D6.then(lambda face: MISHAP if face == 1 else certain("fires"))


def saving_score(band: str, cover: str) -> int:
    return COVER_SAVE.get(cover, 4 if band == "long" else 6)


def fails_to_save(score: int, character: int = 0) -> Chances[bool]:
    second = at_least(CHARACTER_SAVE) if character else certain(False)
    return at_least(score).then(lambda saved: certain(True) if saved else second).read(lambda saved: not saved)


def saves() -> Iterator[Entry]:
    for band, cover, character in product(BANDS, COVERS, (0, 1)):
        yield either("save", f"range={band} cover={cover} character_target={character}", "M5",
                     fails_to_save(saving_score(band, cover), character), "wounded", "saved")
    for character in (0, 1):
        yield either("save", f"cannon hit, any cover, character_target={character}", "M5",
                     fails_to_save(CANNON_SAVE, character), "wounded", "saved")


def small_arms() -> Iterator[Entry]:
    for side, weapon, mounted, firer, band in product(SCORE_TO_HIT, SHOTS, (0, 1), FIRER_BONUS, BANDS):
        score = (PISTOL_SCORE_TO_HIT if weapon == "pistol" else SCORE_TO_HIT)[side]
        hits = count(SHOTS[weapon], at_least(score, FIRER_BONUS[firer] - mounted + (band == "short")))
        situation = f"side={side} weapon={weapon} shots={SHOTS[weapon]} {mounted=} firer={firer} range={band}"
        reading = "M2,M4,M3" if firer == "leader_plus2" else "M2,M4"
        yield entry("hits", situation, reading, hits)
        for cover, character in product(COVERS, (0, 1)):
            unsaved = fails_to_save(saving_score(band, cover), character)
            yield entry("unsaved_wounds", f"{situation} cover={cover} character_target={character}", f"{reading},M5",
                        hits.then(lambda number: count(number, unsaved)))


def further_guns_lost(guns: int) -> Chances[int]:
    if guns == 0:
        return certain(0)
    return D6.then(lambda face: further_guns_lost(guns - 1).read(lambda lost: lost + 1) if face == 1 else certain(0))


def guns_lost(battery: int) -> Chances[int]:
    explosion = further_guns_lost(battery - 1).read(lambda lost: lost + 1)
    return TOUCH_OFF.then(lambda shot: explosion if shot == "explodes" else certain(0))


def aimed_figure(scatter: Chances[int]) -> Chances[str]:
    in_blast = fails_to_save(CANNON_SAVE).read(lambda fails: "casualty" if fails else "saved")
    landed = scatter.then(lambda inches: in_blast if inches <= BLAST_RADIUS else certain("outside_blast"))
    return TOUCH_OFF.then(lambda shot: landed if shot == "fires" else certain("no_shot"))


def cannon_by_template() -> Iterator[Entry]:
    yield entry("cannon_template_misfire", "one gun", "literal", TOUCH_OFF)
    for battery in range(1, 5):
        yield entry("cannon_battery_guns_lost", f"one gun fires, {battery=}", "M7", guns_lost(battery))
    yield entry("cannon_scatter_inches", "2D6, gun has fired", "M6", SCATTER)
    for situation, scatter in ((f"scatter=2D6 radius={BLAST_RADIUS}in exact guess, point figure, rim counts", SCATTER),
                               ("short or medium, no scatter, exact guess", certain(0))):
        yield entry("cannon_template_aimed_figure", situation, "M6", aimed_figure(scatter))
    for figures in range(1, 7):
        yield entry("cannon_blast_casualties", f"figures_under_blast={figures}", "M5",
                    count(figures, fails_to_save(CANNON_SAVE)))


def cannon_by_dice() -> Iterator[Entry]:
    for band, score in CANNON_SCORE_TO_HIT.items():
        shot = D6.then(lambda face: MISHAP if face == 1 else certain("hit" if face >= score else "miss"))
        yield entry("cannon_dice_shot", f"range={band}", "literal", shot)
        yield entry("cannon_dice_casualties", f"range={band} no saves, unit of 6 or more", "M7",
                    shot.then(lambda result: D6 if result == "hit" else certain(0)))


def entries() -> Iterator[Entry]:
    yield from saves()
    yield from small_arms()
    yield from cannon_by_template()
    yield from cannon_by_dice()
    for shots in range(1, 11):
        explosions = count(shots, TOUCH_OFF.read(lambda shot: shot == "explodes"))
        yield either("cannon_survival", f"{shots=} either method", "literal",
                     explosions.read(lambda number: number == 0), "intact", "exploded")
