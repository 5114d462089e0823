"""How each target language spells things. Its runtime and its template are in folders beside this file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from fireteam.tactics.node import Type
from fireteam.tactics.tree import number_text

_LAST_IN_FOUR_DIGITS = 0xFFFF


@dataclass(frozen=True)
class Target:
    suffix: str
    indent: str
    escape: Callable[[str], str]  # For a character that cannot stand in a string.
    method: str = "me.{name}({arguments})"
    own_function: str = "{}(me)"
    test: tuple[str, ...] = ("if {}:",)
    end: tuple[str, ...] = ()
    statement: str = "{}"
    flag: str = '"{name}"'  # One wish or manner.
    flags: tuple[str, str] = ("[{}]", ", ")  # What goes round several, and what between them.
    symbols: Mapping[str, str] = field(default_factory=dict)  # Those that differ from the tactics language's.
    types: Mapping[Type, str] = field(default_factory=dict)
    word: Callable[[str], str] = str
    number: Callable[[float], str] = number_text
    notes_branches: bool = False  # For a view of what each agent is doing and why.

    def value(self, value: float | bool | str) -> str:
        if isinstance(value, bool):
            return self.symbol(str(value).lower())
        return self.text(value) if isinstance(value, str) else self.number(float(value))

    def symbol(self, symbol: str) -> str:
        return self.symbols.get(symbol, symbol)

    def flag_of(self, kind: str, name: str) -> str:
        return self.flag.format(kind=kind, name=self.word(name))

    def flags_of(self, kind: str, names: Iterable[str]) -> str:
        around, between = self.flags
        return around.format(between.join(self.flag_of(kind, name) for name in names))

    def text(self, text: str) -> str:
        """A string literal."""
        letters = portable(text).replace("\\", "\\\\").replace('"', '\\"')
        return '"' + "".join(each if each.isprintable() else self.escape(each) for each in letters) + '"'


def portable(text: str) -> str:
    """Question marks stand for what some target's strings cannot hold: NUL, and half a surrogate pair."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def _by_code_point(long_digits: int) -> Callable[[str], str]:
    def escape(letter: str) -> str:
        code = ord(letter)
        return f"\\u{code:04x}" if code <= _LAST_IN_FOUR_DIGITS else f"\\U{code:0{long_digits}x}"

    return escape


def _by_byte(letter: str) -> str:
    return "".join(f"\\{byte:03d}" for byte in letter.encode())


def _pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def _types(action: str, condition: str, position: str, number: str) -> dict[Type, str]:
    return dict(zip(Type, (action, condition, position, number, number, position), strict=True))


LANGUAGES = {
    "gdscript": Target(
        suffix=".gd",
        indent="\t",
        escape=_by_code_point(6),
        types=_types("FtIntent", "bool", "FtPoint", "float"),
        notes_branches=True,
        number=repr,
    ),
    "csharp": Target(
        suffix=".cs",
        indent="    ",
        escape=_by_code_point(8),
        test=("if ({})", "{{"),
        end=("}",),
        statement="{};",
        flag="{kind}.{name}",
        flags=("{}", " | "),
        symbols={"and": "&&", "or": "||", "not ": "!"},
        types=_types("Intent", "bool", "Point?", "double"),
        word=_pascal_case,
        number=repr,
    ),
    "lua": Target(
        suffix=".lua",
        indent="  ",
        escape=_by_byte,
        method="me:{name}({arguments})",
        own_function="tactics.{}(me)",
        test=("if {} then",),
        end=("end",),
        flags=("{{ {} }}", ", "),
        symbols={"!=": "~=", "null": "nil"},
    ),
    "python": Target(
        suffix=".py",
        indent="    ",
        escape=_by_code_point(8),
        symbols={"true": "True", "false": "False", "null": "None"},
    ),
}
