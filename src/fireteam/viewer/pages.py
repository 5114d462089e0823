"""Self-contained HTML: a template, with its style and its JavaScript modules inside."""

import re
from functools import cache
from importlib import resources

import jinja2
from markupsafe import Markup

_STATIC = resources.files("fireteam.viewer") / "static"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("fireteam.viewer"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(script=_script, style=lambda name: Markup(_source(name)))
    environment.filters["percent"] = "{:.1%}".format
    environment.filters["thousands"] = "{:,.0f}".format
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _source(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _script(entry: str) -> Markup:
    """A module and all that it imports, as one script. Each keeps a scope of its own."""
    linked: dict[str, str] = {}

    def link(name: str) -> None:
        text = _source(name)
        for _, needed in _IMPORT.findall(text):
            if needed not in linked:
                link(needed)
        exports = ", ".join(exported for _, exported in _EXPORT.findall(text))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', text))
        linked[name] = f'modules["{name}"] = await (async () => {{\n{body}return {{ {exports} }};\n}})();'

    link(entry)
    return Markup("\n".join(["const modules = {};", *linked.values()]))
