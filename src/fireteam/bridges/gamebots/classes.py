"""Unreal's class names for a scenario's weapons and items."""

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, NONE
from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import node_word

_PACKS = {HEALTH_PACK: "XPickups.HealthPack", ARMOUR_PACK: "XPickups.ShieldPack"}
_PACK_NAMES = {"healthpack": HEALTH_PACK, "superhealthpack": HEALTH_PACK}
_PACK_NAMES |= {"shieldpack": ARMOUR_PACK, "supershieldpack": ARMOUR_PACK}
# Unreal's weapons that count as a preset's weapon, unless the scenario has a weapon of Unreal's name.
_STAND_INS = {"assaultrifle": "blaster", "flakcannon": "shotgun", "sniperrifle": "railgun"}


class Classes:
    def __init__(self, scenario: Scenario) -> None:
        self._words = [node_word(name) for name in scenario.weapons]
        own = {_plain(word): index for index, word in enumerate(self._words)}
        stand_ins = {theirs: own[ours] for theirs, ours in _STAND_INS.items() if ours in own}
        packs = {name: kind for name, kind in _PACK_NAMES.items() if kind == HEALTH_PACK or scenario.armour}
        self._kinds = stand_ins | packs | own

    def weapon_class(self, weapon: int) -> str:
        return f"Fireteam.{self._words[weapon]}"

    def pickup_class(self, kind: int) -> str:
        return _PACKS.get(kind) or f"{self.weapon_class(kind)}Pickup"

    def kind_of(self, name: str) -> int:
        """The kind of item for an Unreal class such as `XWeapons.FlakCannonPickup`, or NONE if unknown."""
        plain = _plain(name.rpartition(".")[2])
        return self._kinds.get(plain, self._kinds.get(plain.removesuffix("pickup"), NONE))

    def weapon_of(self, name: str) -> int:
        kind = self.kind_of(name)
        return NONE if kind in _PACKS else kind


def _plain(name: str) -> str:
    return name.lower().replace("_", "")
