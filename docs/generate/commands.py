"""The command line's reference, from its own help."""

import re
from collections import Counter

import typer

from docs.generate.markdown import table
from fireteam.cli.app import app

_SHARED_BY = 4  # An option that so many commands have is explained once.


def described(command, kind):
    """Each argument's or option's form and meaning."""
    context = typer.Context(command)
    records = (each.get_help_record(context) for each in command.params if each.param_type_name == kind)
    return [record for record in records if record]


def option_table(options):
    def tidy(form, meaning):
        form = re.sub(r"<(\w+)>", lambda kind: {"int": "N", "float": "X"}.get(kind[1], "TEXT"), form)
        meaning = re.sub(r" +\[default: \(?(.*?)\)?\]", r" Default: \1.", meaning)
        meaning = re.sub(r" +\[env var: (\w+)\]", r" Or set `\1`.", meaning)
        return f"`{form}`", re.sub(r" +\[required\]", " Required.", meaning)

    return table(("Option", "Meaning"), [tidy(*option) for option in options])


def commands():
    found = typer.main.get_command(app).commands
    counts = Counter(option for command in found.values() for option in described(command, "option"))
    shared = [option for option, count in counts.items() if count >= _SHARED_BY]
    sections = [f"### Shared options\n\n{option_table(shared)}"]
    for name, command in found.items():
        arguments = "".join(f" {form.split()[0]}" for form, _ in described(command, "argument"))
        options = described(command, "option")
        own = [option for option in options if option not in shared]
        others = ", ".join(f"`{option[0].split()[0]}`" for option in options if option in shared)
        text = f"### `{name}{arguments}`\n\n{command.help}\n\nShared options: {others}.\n"
        sections.append(f"{text}\n{option_table(own)}" if own else text)
    return "\n".join(sections)


WRITERS = (commands,)
