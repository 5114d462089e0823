"""`.squad` text to an untyped parse tree, with errors that point at the line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import resources

from lark import Lark, ParseTree, Token, UnexpectedCharacters, UnexpectedToken
from lark.indenter import DedentError, Indenter
from lark.lark import PostLex

from fireteam.core.errors import InputError
from fireteam.tactics.hints import character_hint, word_hint

_TAB_WIDTH = 4
_LONGEST_QUOTE = 120
_OPENERS = {"role": "_AGENT", "play": "_PLAY", "handicap": "_HANDICAP"}  # At the very start of a line.
_PLAY_OPTIONS = {"weight": "_WEIGHT", "when": "_WHEN"}
_PREPOSITIONS = ("for", "from", "near", "range")
_FOUND = {
    "$END": "the end of the file",
    "_NEWLINE": "the end of the line",
    "_INDENT": "an indented line",
    "_DEDENT": "the end of the block",
}
# The first that the parser could accept is the likeliest thing to be missing.
_WANTED = {
    "COLON": "':'",
    "RPAR": "')'",
    "_INDENT": "an indented action",
    "_WEIGHT": "'weight' or 'when'",
    "_AGENT": "'agent NAME:', 'role NAME:' or 'play'",
    "_IF": "an action",
    "_NEWLINE": "the end of the line",
    "LPAR": "a condition, position or number",
    "STRING": "a name",
    "NUMBER": "a number",
    "NAME": "a name",
}


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    def line(self, number: int | None) -> str:
        return self.text.split("\n")[(number or 1) - 1]

    def error(self, line: int | None, column: int | None, message: str) -> InputError:
        """An error that quotes the line, with a mark under the column."""
        lines = self.text.rstrip().split("\n")
        line = min(line or len(lines), len(lines))
        quote = lines[line - 1].replace("\t", " ").rstrip()
        heading = f"{self.name}, line {line}: {message}".rstrip()
        if not quote or len(quote) > _LONGEST_QUOTE:
            return InputError(heading)
        return InputError(f"{heading}\n    {quote}" + (f"\n    {'^':>{column}}" if column else ""))


class _Blocks(Indenter):
    NL_type = "_NEWLINE"
    # Brackets are left to `_tokens`, since Lark asserts on a stray one.
    OPEN_PAREN_types = CLOSE_PAREN_types = ()  # type: ignore[assignment]
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = _TAB_WIDTH

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source

    def handle_NL(self, token: Token) -> Iterator[Token]:  # noqa: N802
        try:
            yield from super().handle_NL(token)
        except DedentError:
            raise self.source.error(token.end_line, None, "its indent matches no line above.") from None


@cache
def _parser() -> Lark:
    grammar = (resources.files("fireteam.tactics") / "grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)


def parse_entries(source: Source) -> Iterator[ParseTree]:
    """Each agent, play or handicap as soon as it ends, so that a mistake is found early."""
    parser = _parser().parse_interactive()
    after_header, open_brackets = None, list[Token]()
    token = Token("_NEWLINE", "", line=1, column=1)
    try:
        blocks: PostLex = _Blocks(source)
        for token in blocks.process(_with_keywords(_tokens(source))):
            if token.type in _OPENERS.values():
                after_header = after_header or parser.copy()
                if "$END" in parser.accepts():
                    yield parser.feed_eof(token).children[-1]
                    parser = after_header.copy()
            parser.feed_token(token)
            if token.type == "LPAR":
                open_brackets.append(token)
            elif token.type == "RPAR":
                open_brackets.pop()
        yield parser.feed_eof(token).children[-1]
    except UnexpectedCharacters as error:
        hint = character_hint(source.line(error.line), error.column)
        raise source.error(error.line, error.column, f"unexpected character {error.char!r}. {hint}") from None
    except UnexpectedToken as error:
        if "RPAR" in parser.accepts() and _starts_a_line(source, error.token):
            bracket = open_brackets[-1]
            raise source.error(bracket.line, bracket.column, "this '(' is not closed.") from None
        raise _misplaced(source, error.token, parser.accepts()) from None


def _tokens(source: Source) -> Iterator[Token]:
    """The file's tokens. Inside brackets, a line break is only space."""
    open_brackets = 0
    for token in _parser().lex(source.text + "\n"):
        if token.type == "LPAR":
            open_brackets += 1
        elif token.type == "RPAR" and open_brackets:
            open_brackets -= 1
        if token.type != "_NEWLINE" or not open_brackets:
            yield token


def _with_keywords(tokens: Iterator[Token]) -> Iterator[Token]:
    """Tell version 2's words from names, since an agent of version 1 could be called any of them."""
    opener, previous, is_past_colon = "", Token("_NEWLINE", ""), False
    for token in tokens:
        word = token.lower() if token.type == "NAME" else ""
        if previous.type == "_NEWLINE":
            token.type = _OPENERS[word] if word in _OPENERS and token.column == 1 else token.type
            opener, is_past_colon = token.type, False
        is_a_name = (opener == "_PLAY" and is_past_colon) or previous.type in _OPENERS.values()
        if opener == "_PLAY" and previous.type == "COMMA" and word in _PLAY_OPTIONS and not is_a_name:
            token.type = _PLAY_OPTIONS[word]
        elif word in _PREPOSITIONS and not is_a_name and previous.lower() != "patrol":
            token.type = "PREPOSITION"
        previous, is_past_colon = token, is_past_colon or token.type == "COLON"
        yield token


def _starts_a_line(source: Source, token: Token) -> bool:
    is_an_end = token.type in ("_DEDENT", "$END")
    return is_an_end or not source.line(token.line)[: (token.column or 1) - 1].strip()


def _misplaced(source: Source, token: Token, accepted: set[str]) -> InputError:
    wanted = next((words for name, words in _WANTED.items() if name in accepted), "something else")
    message = f"expected {wanted}, but found {_FOUND.get(token.type, repr(str(token)))}."
    if token.type == "_INDENT" and "_AGENT" in accepted:
        message += " Those start at the left margin."
    if token.type in ("_INDENT", "_DEDENT", "$END"):
        return source.error(None if token.type == "$END" else token.end_line, None, message)
    hint = word_hint(source.line(token.line), token.column or 1)
    return source.error(token.line, token.column, f"{message} {hint}")
