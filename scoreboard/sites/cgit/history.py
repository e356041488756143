"""Prints the repository's history, for git fast-import."""

import random

COMMITS = 300
WORDS = ["frond", "spore", "root", "shade", "water", "moss", "light", "soil", "stem", "leaf", "rhizome", "winter"]
FAULTS = """
[gone](docs/gone.md) ![logo](logo-gone.png) [part](docs/guide1.md#no-such-part) [history](/old)
[removed](/fern/tree/src/removed.c) [the fix](/fern/commit/?id=0123456789012345678901234567890123456789)
[work in progress](/fern/log/?h=wip) [preview](http://staging.fern.test/) [line](/fern/tree/src/mod0/f0.c#n9999)
"""


def data(text: str) -> None:
    print(f"data {len(text.encode())}\n{text}")


def put(path: str, text: str) -> None:
    print(f"M 644 inline {path}")
    data(text)


def prose(length: int) -> str:
    return " ".join(random.choices(WORDS, k=length))


def put_documents() -> None:
    guides = "".join(f"- [Guide {n}](docs/guide{n}.md)\n" for n in range(10))
    put("README.md", f"# Fern\n\n{prose(80)}\n\n{guides}{FAULTS}")
    put("docs/notes.md", "# Notes\n")
    for n in range(10):
        download = "[tarball](/downloads/fern-0.1.tar.gz)\n" * (n == 7)
        put(f"docs/guide{n}.md", f"# Guide {n}\n\n{prose(90)}\n{download}")


random.seed(1)
files = {f"src/mod{n % 5}/f{n}.c": [f"int {prose(1)}_{n}_{line};" for line in range(8)] for n in range(30)}
for number in range(1, COMMITS + 1):
    print(f"commit refs/heads/main\nmark :{number}\ncommitter Fern <git@fern.test> {1700000000 + number * 86400} +0000")
    data(f"Improve {prose(4)}")
    if number == 1:
        put_documents()
        put("src/removed.c", "int old;\n")
    for path in files if number == 1 else random.sample(list(files), 1):
        files[path].append(f"int {prose(1)}_{number};")
        put(path, "\n".join(files[path]) + "\n")
    print("D src/removed.c\n" * (number == 20))
    if number % (COMMITS // 10) == 0:
        print(f"reset refs/tags/v{number}\nfrom :{number}\n")
print(f"reset refs/heads/stable\nfrom :{COMMITS - 5}\n\nreset refs/heads/legacy\nfrom :{COMMITS // 2}\n")
