"""Small C programs, compiled by compiler/wasm and run in node beside a module of clang's."""

import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from harness import RAMROD, RamrodTest

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / "programs"
VARIABLES = ["a", "b", "c", "pair.x", "pair.y", "row[0]", "row[1]"]


def tangle(seed):
    """A function whose steps jump anywhere, and a check of it against the same steps taken here."""
    chance = random.Random(seed)
    count = chance.randint(3, 25)
    steps = [(*chance.choices(VARIABLES, k=3), chance.choice([0, 0, 1, 31]), chance.choices(range(count + 1), k=chance.choice([0, 1, 1, 4])))
             for _ in range(count)]
    values, place, fuel = dict(zip(VARIABLES, range(1, 8))), 0, 200
    while place < count:
        to, first, second, factor, targets = steps[place]
        values[to] = (values[first] + values[second] * factor) % 2**32
        fuel -= bool(targets)
        if fuel == 0:
            break
        pick = (values[to] + fuel) % (len(targets) + 1)
        place = targets[pick] if pick < len(targets) else place + 1
    lines = []
    for number, (to, first, second, factor, targets) in enumerate(steps):
        lines.append(f"s{number}: {to} = {first} + {second} * {factor};")
        pick = f"(0ULL + {to} + fuel) % {len(targets) + 1}"
        if targets:
            lines.append(f"if (--fuel == 0) goto s{count};")
        if len(targets) == 1:
            lines.append(f"if ({pick} == 0) goto s{targets[0]};")
        elif targets:
            lines.append(f"switch ((int)({pick})) {{ {' '.join(f'case {i}: goto s{t};' for i, t in enumerate(targets))} }}")
    return (f"static void tangle{seed}(unsigned a) {{ unsigned b = 2, c = 3, row[] = {{6, 7}}, fuel = 200;\n"
            "struct { unsigned x, y; } pair = {4, 5};\n" + "\n".join(lines) +
            f"\ns{count}: CHECK({' && '.join(f'{name} == {value}U' for name, value in values.items())}); }}\n")


class Programs(RamrodTest):
    def passes(self, text):
        """Gives the number of checks, all of which held."""
        self.write("program.c", ((PROGRAMS / "check.h").read_text() + text).encode())
        self.run_program("clang", "--target=wasm32", "-ffreestanding", "-nostdlib", "-mmutable-globals", "-DHOST",
                         "-include", "stdint.h", "-include", "stdbool.h", PROGRAMS / "calls.c", "-o", "host.wasm",
                         "-Wl,--no-entry,--export-all,--export=__stack_pointer,--export-table,--growable-table")
        self.run_program(RAMROD.parent / "wasm_compile", "program.c", "program.wasm")
        lines = self.run_program("node", HERE / "run.mjs", "host.wasm", "program.wasm").stdout.splitlines()
        self.assertEqual([line for line in lines if line != "ok"], [])
        return len(lines)

    def test_each_feature(self):
        for path in sorted(PROGRAMS.glob("*.c")):
            with self.subTest(path.name):
                self.assertGreaterEqual(self.passes(path.read_text()), path.read_text().count("CHECK("))

    def test_random_jumps(self):
        seeds = range(400)
        calls = "".join(f"tangle{seed}(unknown(1));" for seed in seeds)
        self.assertEqual(self.passes("".join(map(tangle, seeds)) + f"void run(void) {{ {calls} }}"), len(seeds))

    def test_long_runs_are_not_deep(self):
        numbers = range(5000)
        self.assertEqual(self.passes(f"""void run(void) {{
            int n = unknown(4321), found = 0;
            {" else ".join(f"if (n == {i}) found = {2 * i};" for i in numbers)}
            switch (n) {{ {" ".join(f"case {i}:" for i in numbers)} found++; }}
            found += {" || ".join(f"n == {i}" for i in numbers)};
            CHECK(found == 8644); }}"""), 1)
