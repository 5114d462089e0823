"""Reading a `.policy` file."""

import json
import os
from pathlib import Path

from pydantic import ValidationError

from fireteam.core.errors import InputError, check_format
from fireteam.core.files import read_text
from fireteam.match.policies import FORMAT_VERSION, Policy, PolicyFile, checked_layers
from fireteam.scenario.error_messages import complaint


def load_policy(path: str | os.PathLike[str]) -> Policy:
    """Read a policy that `Policy.save` wrote."""
    text = read_text(Path(path))
    try:
        tables = dict(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        raise InputError(f"{path}: not a whole policy. Is it cut short?") from None
    check_format(path, tables.get("format"), FORMAT_VERSION)
    try:
        file = PolicyFile.model_validate(tables)
        layers = checked_layers(file.layers, len(file.observations), len(file.actions))
    except ValidationError as error:
        raise InputError(f"{path}: {complaint(error)}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    how = file.activation, file.greedy, file.masked
    return Policy(file.observations, file.actions, file.step_seconds, None, layers, *how, str(path))
