"""Dotted keys, which cost the TOML parser time and memory by the square of their parts."""

import pytest

import fireteam
from fireteam.scenario.toml import parse_setting, read_toml

PARTS = 3000
KEY = ".".join(["a"] * PARTS)
FILES = {
    "key": f"{KEY} = 1",
    "header": f"[{KEY}]",
    "array header": f"[[{KEY}]]",
    "inline table": f"game = {{ {KEY} = 1 }}",
    "quoted parts": " .\t".join(['"a\\"#"', "'b.\"'", '""'] * PARTS) + " = 1",
    "after a comment with quotes": f'# """\n{KEY} = 1',
    "after a string that ends in a quote": f'x = {{ y = """z"""", {KEY} = 1 }}',
    "after a backslash in a literal string": f"x = {{ y = '''\\''', z = '\\', {KEY} = 1 }}",
}


@pytest.mark.parametrize("kind", FILES)
def test_a_long_key_is_refused_unparsed(kind, tmp_path):
    (tmp_path / "long.toml").write_text(FILES[kind])
    with pytest.raises(fireteam.InputError, match=r"long\.toml: .* at most 32 dotted parts") as refusal:
        fireteam.load_scenario(tmp_path / "long.toml")
    assert len(str(refusal.value)) < 200 + len(str(tmp_path))


def test_very_many_keys_that_are_each_short_enough_are_refused(tmp_path):
    (tmp_path / "many.toml").write_text("".join(f"k{number}{'.a' * 30} = 1\n" for number in range(4000)))
    with pytest.raises(fireteam.InputError, match="parts in its dotted keys"):
        read_toml(tmp_path / "many.toml")


@pytest.mark.parametrize("setting", [f"{KEY}=1", f"game={{{KEY}=1}}", f"game=1\n{KEY}=1"], ids=range(3))
def test_a_long_key_is_refused_in_a_setting(setting):
    with pytest.raises(fireteam.InputError, match=r"--set: .* at most 32 dotted parts"):
        parse_setting(setting)


def test_dots_in_strings_comments_and_numbers_are_no_key(tmp_path):
    text = f'a = \'{KEY}\' # {KEY}\nb = "{KEY}"\nc = \'\'\'\n{KEY}\'\'\'\nd = """\n"{KEY}\n{KEY}"""\n'
    (tmp_path / "dots.toml").write_text(f"{text}e = [{'1.5, ' * PARTS}]\n{'f.' * 31}g = 1")
    assert list(read_toml(tmp_path / "dots.toml")) == list("abcdef")
