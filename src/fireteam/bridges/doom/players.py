"""The program that holds our ViZDoom players. It runs apart, so that it can be cut off from the network.

Its first line of input is the setup. Then it prints what a player sees and reads that player's action, as
JSON, until its input ends.
"""

import ctypes
import json
import os
import queue
import socket
import struct
import sys
import threading
from pathlib import Path
from typing import Any, TextIO

import vizdoom

_VARIABLES = (
    *("DEAD", "HEALTH", "ARMOR", "DAMAGECOUNT", "FRAGCOUNT", "SELECTED_WEAPON"),
    *("POSITION_X", "POSITION_Y", "VELOCITY_X", "VELOCITY_Y", "ANGLE"),
    *(f"{name}{slot}" for name in ("WEAPON", "AMMO") for slot in range(2, 7)),
)
_BUTTONS = (
    *("MOVE_FORWARD_BACKWARD_DELTA", "MOVE_LEFT_RIGHT_DELTA", "TURN_LEFT_RIGHT_DELTA", "ATTACK"),
    *(f"SELECT_WEAPON{slot}" for slot in range(2, 7)),
)
# -deathmatch leaves weapons lying, whatever sv_weaponstay says here. ViZDoom 1.3.2 crashes if they are taken.
_HOST_RULES = (
    "-deathmatch +teamplay 1 +teamdamage 0 +sv_forcerespawn 1 +sv_noautoaim 1 +sv_spawnfarthest 1 "
    "+sv_nocrouch 1 +sv_itemrespawn 1 +viz_respawn_delay 1 +viz_connect_timeout 60"
)
_USUAL_SKILL = 3
_SHARED_MEMORY = "/dev/shm"
_CLOSING_SECONDS = 5.0
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1


class Player(threading.Thread):
    def __init__(self, number: int, setup: dict[str, Any], output: TextIO, lock: threading.Lock) -> None:
        super().__init__(daemon=True)
        self._number, self._setup, self._output, self._lock = number, setup, output, lock
        self.actions: queue.SimpleQueue[dict[str, float] | None] = queue.SimpleQueue()

    def run(self) -> None:
        game = self._configured()
        try:
            game.init()
            for name in self._setup["rivals"] if self._number == 0 else ():
                game.send_game_command(f"addbot {name}")
            while True:
                self._say(self._view(game))
                if (action := self.actions.get()) is None:
                    break
                game.make_action([action.get(name, 0.0) for name in _BUTTONS])
        except Exception as error:  # Report every error, or the match would go on waiting for this player.
            self._say({"error": f"{type(error).__name__}: {error}"})
        finally:
            game.close()

    def _configured(self) -> Any:
        setup, game = self._setup, vizdoom.DoomGame()
        name, port = setup["names"][self._number], setup["port"]
        host = f"-host {len(setup['names'])} -port {port} {_HOST_RULES}"
        game.add_game_args(host if self._number == 0 else f"-join 127.0.0.1:{port}")
        game.add_game_args(
            f"+name {name} +playerclass {name} +team 0 +cl_noprediction 1 +neverswitchonpickup 1"
        )
        game.add_game_args(f"+viz_bots_path {setup['bots']}")
        game.set_doom_scenario_path(setup["wad"])
        game.set_doom_config_path(f"{name}.ini")
        game.set_doom_map("map01")
        game.set_doom_skill(_USUAL_SKILL)
        game.set_seed(setup["seed"])
        game.set_mode(vizdoom.Mode.PLAYER)
        game.set_window_visible(False)
        game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
        game.set_screen_format(vizdoom.ScreenFormat.DOOM_256_COLORS8)
        game.set_render_weapon(False)
        game.set_labels_buffer_enabled(True)
        game.set_objects_info_enabled(self._number == 0)
        game.set_available_buttons([getattr(vizdoom.Button, name) for name in _BUTTONS])
        game.set_available_game_variables([getattr(vizdoom.GameVariable, name) for name in _VARIABLES])
        return game

    def _view(self, game: Any) -> dict[str, Any]:
        """What this player senses. The host also lists every object, as "truth", for the replay."""
        state, server = game.get_state(), game.get_server_state()
        view = {
            "tic": server.tic,
            "own": dict(zip(_VARIABLES, state.game_variables.tolist(), strict=True)),
            "seen": [_thing(label, "object_") for label in state.labels],
            "frags": dict(zip(server.players_names, server.players_frags, strict=True)),
        }
        return view | ({"truth": [_thing(each, "") for each in state.objects]} if self._number == 0 else {})

    def _say(self, message: dict[str, Any]) -> None:
        with self._lock:
            print(json.dumps({"player": self._number, **message}), file=self._output, flush=True)


def _thing(thing: Any, prefix: str) -> list[Any]:
    names = ("name", "id", "position_x", "position_y", "velocity_x", "velocity_y", "angle")
    return [getattr(thing, prefix + name) for name in names]


def _furnish_namespaces() -> None:
    """Bring up the namespace's loopback interface, which starts down, and mount private shared memory."""
    if sys.platform == "linux":
        import fcntl

        with socket.socket() as probe:
            fcntl.ioctl(probe, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
        if not Path.cwd().is_relative_to(_SHARED_MEMORY):
            ctypes.CDLL(None).mount(b"tmpfs", _SHARED_MEMORY.encode(), b"tmpfs", 0, None)


def _free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def main() -> None:
    output = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Doom prints as it starts.
    setup, lock = json.loads(sys.stdin.readline()), threading.Lock()
    if setup["is_isolated"]:
        _furnish_namespaces()
    setup["port"] = _free_port()
    players = [Player(number, setup, output, lock) for number in range(len(setup["names"]))]
    for player in players:
        player.start()
    for text in sys.stdin:
        number, action = json.loads(text)
        players[number].actions.put(action)
    for player in players:
        player.actions.put(None)
    for player in players:
        player.join(_CLOSING_SECONDS)


if __name__ == "__main__":
    main()
