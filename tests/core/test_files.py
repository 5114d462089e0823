"""Reading text as people save it, and writing results without losing anything."""

import codecs
import os
import shutil
import stat

import pytest

import fireteam
from tests.support import EXAMPLE, ROOT, run_cli, squad

PROJECT = ROOT / "tests" / "fixtures" / "project-format-1"
ENCODINGS = {
    "utf-8": b"",
    "utf-8-sig": b"",
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "windows-1252": b"",
}
ESCAPE = "\x1b[2J"  # Clears the screen.


def name_read_from(tmp_path, name, encoding, first_line=""):
    text = f'{first_line}squad 1\r\nagent "{name}": wait\r\n'
    (tmp_path / "a.squad").write_bytes(ENCODINGS[encoding] + text.encode(encoding))
    return fireteam.load_squad(tmp_path / "a.squad").agents[0].name


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["é", "Zoë “Ünal” €5", "Œuvre à côté"])
def test_a_name_reads_right_in_each_encoding(name, encoding, tmp_path):
    assert name_read_from(tmp_path, name, encoding) == name


@pytest.mark.parametrize("name", ["ñ", "Ã©", "ж", "狙", "🎯"])
@pytest.mark.parametrize("first_line", ["", '# <meta charset="koi8-r">\n'])
def test_valid_utf_8_is_never_taken_for_anything_else(name, first_line, tmp_path):
    assert name_read_from(tmp_path, name, "utf-8", first_line) == name


def test_a_scenario_and_its_map_read_in_windows_1252(tmp_path):
    (tmp_path / "café.txt").write_bytes("1.§.\n...2".encode("windows-1252"))
    text = 'extends = "juggernaut"\nlevel = { map = "café.txt", legend = { "§" = "wall" } }'
    (tmp_path / "a.toml").write_bytes(text.encode("windows-1252"))
    assert len(fireteam.load_scenario(tmp_path / "a.toml").plan.walls) == 3


@pytest.fixture
def project(tmp_path):
    shutil.copytree(PROJECT, tmp_path, dirs_exist_ok=True)
    shutil.copy(EXAMPLE, tmp_path / "a.squad")
    shutil.copy(EXAMPLE, tmp_path / "squad.csv")
    (tmp_path / "level.csv").write_text("1..#\n...2\n", encoding="utf-8")
    (tmp_path / "notes.txt").write_text("Buy milk.", encoding="utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(200))
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "evaluate juggernaut a.squad --games 1 --csv a.squad",
        "evaluate juggernaut a.squad --games 1 --csv finished-run/../rival.squad",
        "evaluate depot.toml a.squad --games 1 --csv depot.tmx",
        "evaluate juggernaut a.squad --games 1 --map level.csv --csv level.csv",
        "evaluate juggernaut a.squad --games 1 --csv squad.csv",
        "evaluate juggernaut a.squad --games 1 --csv notes.txt",
        "evaluate juggernaut a.squad --games 1 --csv finished-run/generations.csv",
        "roles juggernaut a.squad --games 1 --csv a.squad",
        "watch juggernaut a.squad --out finished-run/report.html",
        "check rooms --out photo.png",
    ],
)
def test_a_command_replaces_no_input_and_no_file_of_another_kind(command, project):
    file = project / command.split()[-1]
    before = file.read_bytes()
    done = run_cli(*command.split(), cwd=project)
    assert file.read_bytes() == before
    assert (done.returncode, "Choose another name" in done.stderr) == (2, True), done.stderr


@pytest.fixture(scope="module")
def savers():
    return {
        "games.csv": fireteam.evaluate("juggernaut", EXAMPLE, games=1).save_csv,
        "roles.csv": fireteam.roles("juggernaut", EXAMPLE, games=1).save_csv,
        "mine.squad": squad("wait").save,
        "game.html": fireteam.watch("juggernaut", EXAMPLE).save,
        "rooms.png": lambda path: fireteam.check("rooms", out=path),
    }


@pytest.mark.parametrize("saver", ["games.csv", "roles.csv", "mine.squad"])
@pytest.mark.parametrize("name", ["depot.toml", "table.json", "notes.txt"])
def test_the_library_replaces_no_file_of_another_kind(saver, name, savers, project):
    before = (project / name).read_bytes()
    with pytest.raises(fireteam.InputError, match="would replace it"):
        savers[saver](project / name)
    assert (project / name).read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_result_replaces_an_earlier_one_and_keeps_its_mode(mode, savers, tmp_path):
    for name, save in savers.items():
        file = tmp_path / name
        save(file)
        file.chmod(mode)
        os.utime(file, (0, 0))
        save(file)
        assert (stat.S_IMODE(file.stat().st_mode), file.stat().st_mtime > 0) == (mode, True)


@pytest.mark.parametrize(
    "command",
    ["check a.squad", "roles juggernaut a.squad --games 1", "check a.toml", f"check {ESCAPE}.squad"],
)
def test_names_print_as_text_in_the_terminal(command, tmp_path):
    agents = "".join(f'agent "{number}\\u001b[2J\\u202e": wait\n' for number in range(5))
    (tmp_path / "a.squad").write_text(f"squad 1\n{agents}", encoding="utf-8")
    (tmp_path / "a.toml").write_text('extends = "juggernaut"\n"\\u001b[2J" = 1', encoding="utf-8")
    done = run_cli(*command.split(), cwd=tmp_path)
    printed = done.stdout + done.stderr
    assert not {"\x1b", "\u202e"} & set(printed)
    assert "[2j" in printed.lower()
