"""The Python API's reference, from its signatures and docstrings. What it lists is what we support."""

import ast
import inspect
import re

import fireteam

_MADE_BY_USERS = ("Game", "PaperSearch", "RaceSearch", "Simulator")
_OPAQUE = ("Belief", "Scenario")  # Their own pages give their fields.
_INTERNAL = (
    "Squad.agents",
    "Squad.plays",
    "Squad.handicap",
    "Squad.trees",
    "Audit.worst_seed",
    "Squad.source",
)
_REMARK = re.compile(r"^ +(?:self\.)?(\w+): .*  # (.*)$", re.MULTILINE)


def prose(value):
    text = " ".join((value.__doc__ or "").split())
    return re.sub(r"docs/(\w+)\.md", lambda page: f"[{page[1].title()}]({page[1]}.md)", text)


def link(name):
    return f"[`{name}`](#{name.lower()})"


def call(name, function):
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return f"{name}{inspect.Signature(parameters)}".replace("'", '"')


def functions():
    lines = []
    for name in fireteam.__all__:
        if inspect.isfunction(function := getattr(fireteam, name)):
            result = getattr(function.__annotations__["return"], "__name__", "")
            gives = f" → {link(result)}" if result in fireteam.__all__ else ""
            lines.append(f"- `{call(name, function)}`{gives}<br>{prose(function)}\n")
    return "".join(lines)


def declared(kind):
    """Each name that a class declares or gives to `self`, with the comment beside it."""
    source = inspect.getsource(kind)
    stores = [
        (node.lineno, node.attr)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if ast.unparse(node.value) == "self"
    ]
    names = *inspect.get_annotations(kind), *(name for _, name in sorted(stores)), *vars(kind)
    return dict.fromkeys(names, "") | dict(_REMARK.findall(source))


def members(kind):
    """Its own public names, and those of a base that has no section."""
    found = {}
    for each in reversed(kind.__mro__):
        if each is kind or (
            each.__module__.startswith("fireteam.") and each.__name__ not in fireteam.__all__
        ):
            found |= declared(each)
    return {
        name: remark
        for name, remark in found.items()
        if not name.startswith(("_", "model_")) and f"{kind.__name__}.{name}" not in _INTERNAL
    }


def class_section(name, kind):
    plain, explained = [], []
    for member, remark in {}.items() if name in _OPAQUE else members(kind).items():
        value = inspect.getattr_static(kind, member, None)
        form = f"`{call(member, value) if inspect.isfunction(value) else member}`"
        if meaning := prose(value) if inspect.isfunction(value) or isinstance(value, property) else remark:
            explained.append(f"- {form}: {meaning}\n")
        else:
            plain.append(form)
    made = f"`{call(name, kind)}`<br>" if name in _MADE_BY_USERS else ""
    base = kind.__base__.__name__
    inherited = f" It has all that {link(base)} has." if base in fireteam.__all__ else ""
    listed = f"- {', '.join(plain)}\n" * bool(plain) + "".join(explained)
    return f"### {name}\n\n{made}{prose(kind)}{inherited}\n" + (listed and f"\n{listed}")


def classes():
    found = ((name, getattr(fireteam, name)) for name in fireteam.__all__)
    return "\n".join(class_section(name, kind) for name, kind in found if inspect.isclass(kind))


WRITERS = functions, classes
