"""Checks that every stand-in declaration carries its evidence, and holds it against unreal-stub.

Usage: evidence.py ENGINE DOC

A run of marker comments covers the declarations below it, up to the next run:

    // @stub Class                 unreal-stub has these names, arguments and header
    // @page Runtime/Module/Class  a page of Epic's API reference shows them
    // @seen owner/repo:File.cpp   a public project uses them
    // @unverified Name, Name: why these have no evidence, and DOC must list them

A name that contains StandIn is not the engine's, and needs none.
"""

import importlib.util
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from header_tool import without_prose

SCOPE = re.compile(r"\b(?:enum class|enum|class|struct|namespace)\s+([\w:]*)[^(]*$")
NOT_ENGINE = re.compile(r"(?i:StandIn)|^(begin|end|static_assert)?$")


@dataclass
class Declaration:
    name: str
    line: int
    # The named arguments of a function.
    arguments: list[str] = field(default_factory=list)
    is_type: bool = False


@dataclass
class Block:
    """A run of markers, and what it covers."""

    line: int
    markers: list[tuple[str, str]]
    declarations: list[Declaration] = field(default_factory=list)

    def values(self, kind: str) -> list[str]:
        return [value for found, value in self.markers if found == kind]

    def unverified(self) -> list[str]:
        return [n for value in self.values("unverified") for n in value.split(": ")[0].split(", ")]


def flatten(text: str, brackets: str) -> str:
    """Drops all that stands within these two brackets."""
    inner = re.compile("\\{0}[^\\{0}\\{1}]*\\{1}".format(*brackets))
    while inner.search(text):
        text = inner.sub(" ", text)
    return text


def declared_by(statement: str, line: int) -> Iterator[Declaration]:
    plain = flatten(statement, "<>")
    if "operator" in plain or re.match(r"\s*((class|struct) \w+\s*$|[,:]|friend\b)", plain):
        return
    if call := re.match(r"[^=(]*?(\w+)\s*\((.*)\)", plain, re.DOTALL):
        named = re.findall(r"[\w&*]\s+[&*]*(\w+)\s*(?:=[^,]*)?(?:,|$)", flatten(call[2], "()"))
        yield Declaration(call[1], line, named)
        return
    for part in flatten(plain, "()").split(","):
        if name := re.search(r"(\w+)\s*(?:\[\w*\]|: \d+)?\s*$", part.split("=")[0]):
            yield Declaration(name[1], line)


def declarations(text: str) -> Iterator[Declaration]:
    code = without_prose(text)
    for macro in re.finditer(r"^#define (\w+)", code, re.MULTILINE):
        yield Declaration(macro[1], code.count("\n", 0, macro.start()) + 1)
    noise = r"^#(?:.*\\\n)*.*|STANDIN_\w+\([^)]*\)|\b(?:public|protected|private):"
    code = re.sub(noise, lambda found: "\n" * found[0].count("\n"), code, flags=re.MULTILINE)

    statement, line, hidden_depth = "", 1, 0
    for token in re.split(r"([{};])", code):
        line += token.count("\n")
        is_in_call = statement.count("(") > statement.count(")")
        if hidden_depth:
            hidden_depth += {"{": 1, "}": -1}.get(token, 0)
        elif token not in ("{", "}", ";") or is_in_call:
            statement += token
        else:
            scope = SCOPE.search(flatten(statement, "<>")) if token == "{" else None
            if scope:
                yield Declaration(scope[1].split("::")[-1], line, is_type=True)
            else:
                yield from declared_by(statement, line)
            hidden_depth = int(token == "{" and (not scope or "StandIn" in scope[1]))
            statement = ""


def blocks(text: str) -> list[Block]:
    found = [Block(0, [])]
    for run in re.finditer(r"(?:^ *// @.*\n)+", text, re.MULTILINE):
        markers = re.findall(r"// @(\w*) ?(.*)", run[0])
        found.append(Block(text.count("\n", 0, run.start()) + 1, markers))
    for declared in declarations(text):
        if not NOT_ENGINE.search(declared.name):
            [*_, block] = (block for block in found if block.line < declared.line)
            block.declarations.append(declared)
    return found


def bare(name: str) -> str:
    """A name as C++ and Python have it in common."""
    return re.sub(r"^(bIn|b|In)(?=[A-Z])|^in_", "", name).replace("_", "").lower()


class Stub:
    """The reflected classes of Unreal Engine 5.6."""

    def __init__(self) -> None:
        package = importlib.util.find_spec("unreal")
        assert package and package.origin, "unreal-stub is not installed"
        text = Path(package.origin).with_name("unreal.py").read_text()
        self.classes = {body.split("(", 1)[0]: body for body in text.split("\nclass ")}

    def with_bases(self, name: str) -> str:
        body = self.classes.get(name, "")
        base = re.match(r"\w+\((\w+)\)", body)
        return body + (self.with_bases(base[1]) if base else "")

    def faults(self, name: str, block: Block, header: Path) -> Iterator[str]:
        if name not in self.classes:
            yield f"unreal-stub has no {name}"
            return
        body = self.with_bases(name)
        functions = re.findall(r"^    def (\w+)\((?:self|cls)?(.*)\) ->", body, re.MULTILINE)
        values = [bare(value) for value in re.findall(r"^    ([A-Z_\d]+): ", body, re.MULTILINE)]
        known = {bare(found) for found in re.findall(r"^    - ``(\w+)``", body, re.MULTILINE)} | {
            *values
        }
        for declared in block.declarations:
            overloads = [text for found, text in functions if bare(found) == bare(declared.name)]
            if declared.name[1:] == name:
                for key, ours in (("Module", header.parts[0]), ("File", header.name)):
                    if declared.is_type and f"**{key}**: {ours}\n" not in self.classes[name]:
                        yield f"unreal-stub does not have {name} in {ours}"
            elif overloads:
                theirs = [bare(found) for found in re.findall(r"(\w+): ", overloads[0])]
                # Python returns what C++ passes out, and C++ may leave off the last arguments.
                inputs = [bare(found) for found in declared.arguments if found[:3] != "Out"]
                if inputs != theirs[: len(inputs)]:
                    yield f"{declared.name} takes {theirs} in unreal-stub"
            elif bare(declared.name) not in known and declared.name != "Type":
                yield f"unreal-stub has no {declared.name} in {name}"
        order = [bare(found.name) for found in block.declarations if bare(found.name) in values]
        if order != sorted(order, key=values.index):
            yield f"unreal-stub has the values of {name} in another order"


def block_faults(block: Block, header: Path, stub: Stub, doc: str) -> Iterator[str]:
    names = {declared.name for declared in block.declarations}
    for kind, value in block.markers:
        if kind not in ("stub", "page", "seen", "unverified") or not value:
            yield f"'@{kind}' is not a marker"
    if not any(kind != "unverified" for kind, _ in block.markers):
        yield from (f"{name} has no evidence" for name in sorted(names - {*block.unverified()}))
    for name in block.unverified():
        if not re.search(rf"\b{name}`", doc):
            yield f"{name} is unverified, and the docs do not list it"
    for name in block.values("stub"):
        yield from stub.faults(name, block, header)


def main(engine: Path, doc: Path) -> int:
    stub, listed = Stub(), doc.read_text()
    found = [
        (path, block) for path in sorted(engine.rglob("*.h")) for block in blocks(path.read_text())
    ]
    faults = [
        f"{path}:{block.line}: {fault}"
        for path, block in found
        for fault in block_faults(block, path.relative_to(engine), stub, listed)
    ]
    total = sum(len(block.declarations) for _, block in found)
    checked = sum(len(block.declarations) for _, block in found if block.values("stub"))
    unverified = sum(len(block.unverified()) for _, block in found)
    summary = f"evidence: {total} declarations, {checked} in unreal-stub, {unverified} unverified"
    print(*faults, summary, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
