"""Turns ramrod.h, on standard input, into a program that needs every function, type, member and constant in it."""

import re
import sys


def main() -> None:
    header = re.sub(r"/\*.*?\*/", "", sys.stdin.read(), flags=re.DOTALL)
    print("/* All that the release's ramrod.h declared. A prototype that has changed conflicts with its copy here. */")
    print("#include <ramrod.h>\n")
    prototypes = list(re.finditer(r"^\w[^(\n]*\b(rr_\w+)\([^;]*;", header, re.MULTILINE))
    print(*(found[0] for found in prototypes), sep="\n")
    print("\nvoid (*const functions[])(void) = {")
    print(*(f"    (void (*)(void)){found[1]}," for found in prototypes), "};\n", sep="\n")
    print("const size_t sizes[] = {")
    print(*(f"    sizeof({name})," for name in dict.fromkeys(re.findall(r"\bRR_\w+", header))), sep="\n")
    print(*(f"    sizeof({name} *)," for name in dict.fromkeys(re.findall(r"\bRr\w+", header))), sep="\n")
    for body, name in re.findall(r"^typedef (?:struct|union) \{(.*?)^\} (\w+);", header, re.MULTILINE | re.DOTALL):
        # Nested unions are left out, and so are pointers to functions, which are for the runtime's use.
        for member in re.findall(r"(\w+)(?:\[\w+\])?[,;]", re.sub(r"\{.*?\}|\(\*.*?;", "", body, flags=re.DOTALL)):
            print(f"    offsetof({name}, {member}),")
    print("};\n\nint main(void)\n{\n    return 0;\n}")


if __name__ == "__main__":
    main()
