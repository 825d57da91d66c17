"""The bridge and the TypeScript types must have every operation, field and choice of ramrod_ops.h."""

import json
import re
import subprocess
import unittest

from harness import ROOT

BRIDGE = (ROOT / "compiler/web/engine/bridge/operations.c").read_text()
REQUESTS = (ROOT / "compiler/web/src/engine/requests.ts").read_text()
RESULTS = (ROOT / "compiler/web/src/engine/results.ts").read_text()
# A page has no disk, and closes a game by ending its worker.
NOT_FOR_A_PAGE = {"ramrod_save", "ramrod_play_close"}


def camel_case(name):
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def typescript_fields(source, struct):
    body = re.search(rf"interface {struct.removeprefix('Ramrod')} {{(.*?)\n}}", source, re.DOTALL)
    return set(re.findall(r"(?m)^  (\w+)\??:", body[1])) if body else set()


class Bridge(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        tree = subprocess.run(["clang", "-fsyntax-only", "-Iruntime", "-Iruntime/include", "-Icompiler", "-Xclang",
                               "-ast-dump=json", "compiler/ops/ramrod_ops.h"], cwd=ROOT, capture_output=True, check=True)
        nodes = json.loads(tree.stdout)["inner"]
        cls.members = {node["name"]: {member["name"]: member["type"]["qualType"] for member in body["inner"]
                                      if member["kind"] in ("FieldDecl", "EnumConstantDecl")}
                       for body, node in zip(nodes, nodes[1:])
                       if node["kind"] == "TypedefDecl" and body["kind"] in ("RecordDecl", "EnumDecl") and "inner" in body}
        cls.operations = {node["name"]: re.findall(r"Ramrod\w+Request", node["type"]["qualType"]) for node in nodes
                          if node["kind"] == "FunctionDecl" and "RamrodHost" in node["type"]["qualType"]
                          and node["name"] not in NOT_FOR_A_PAGE}

    def test_operations(self):
        names = {name.removeprefix("ramrod_") for name in self.operations}
        self.assertIn("odds", names)
        self.assertEqual(set(re.findall(r"    OPERATION\((\w+),", BRIDGE)), names)
        self.assertEqual(typescript_fields(REQUESTS, "Requests"), {name for name in names if name.split("_")[0] != "play"})

    def check_struct(self, struct):
        listed = {field: (macro, rest) for macro, field, rest in
                  re.findall(rf"(FIELD|PART|CHOICE|LEFT_OUT)\({struct}, (\w+)([^)]*)\)", BRIDGE)}
        self.assertEqual(set(listed), set(self.members[struct]), f"{struct} in bridge/operations.c")
        self.assertEqual(typescript_fields(REQUESTS, struct),
                         {camel_case(field) for field, (macro, _) in listed.items() if macro != "LEFT_OUT"},
                         f"{struct} in requests.ts")
        for field, (macro, rest) in listed.items():
            kind = self.members[struct][field]
            if macro == "PART":
                self.check_struct(kind)
            if macro == "CHOICE":
                choices = re.findall(r'"[^"]*"', rest)
                self.assertEqual(len(choices), len(self.members[kind]), kind)
                self.assertIn(" | ".join(choices), " ".join(REQUESTS.split()))

    def test_requests(self):
        for struct in sum(self.operations.values(), []):
            with self.subTest(struct):
                self.check_struct(struct)

    def test_results(self):
        for struct in ("RamrodResult", "RamrodMessage", "RamrodRemark", "RamrodPlace"):
            fields = {camel_case(field) for field in self.members[struct] if not field.endswith("_count")}
            self.assertEqual(typescript_fields(RESULTS, struct), fields)
        for kind, name, prefix in (("RamrodStatus", "STATUSES", "RAMROD_"), ("RrActivity", "ACTIVITIES", "RR_"),
                                   ("RamrodPlayState", "PLAY_STATES", "RAMROD_PLAY_")):
            self.assertEqual(re.findall(r'"(.*?)"', re.search(rf"const {name} = \[([^]]*)", RESULTS)[1]),
                             [each.removeprefix(prefix).lower().replace("_", " ") for each in self.members[kind]])
