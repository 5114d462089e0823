"""Unreal's class names for a scenario's weapons and items.

Pogamut takes only Unreal's own classes for weapons, so each of the scenario's goes by one of those.
"""

from collections.abc import Mapping
from typing import NamedTuple

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, NONE
from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import Weapon, node_word


class UnrealWeapon(NamedTuple):
    weapon: str
    ammunition: str
    shot: str = "Engine.Projectile"


# By the names that players know. The Lightning Gun replaced the sniper rifle, and kept its class.
_WEAPONS = {
    "assaultrifle": UnrealWeapon("XWeapons.AssaultRifle", "XWeapons.AssaultAmmo"),
    "minigun": UnrealWeapon("XWeapons.Minigun", "XWeapons.MinigunAmmo"),
    "shockrifle": UnrealWeapon("XWeapons.ShockRifle", "XWeapons.ShockAmmo", "XWeapons.ShockProjectile"),
    "linkgun": UnrealWeapon("XWeapons.LinkGun", "XWeapons.LinkAmmo", "XWeapons.LinkProjectile"),
    "sniperrifle": UnrealWeapon("UTClassic.ClassicSniperRifle", "UTClassic.ClassicSniperAmmo"),
    "lightninggun": UnrealWeapon("XWeapons.SniperRifle", "XWeapons.SniperAmmo"),
    "flakcannon": UnrealWeapon("XWeapons.FlakCannon", "XWeapons.FlakAmmo", "XWeapons.FlakChunk"),
    "biorifle": UnrealWeapon("XWeapons.BioRifle", "XWeapons.BioAmmo", "XWeapons.BioGlob"),
    "rocketlauncher": UnrealWeapon("XWeapons.RocketLauncher", "XWeapons.RocketAmmo", "XWeapons.RocketProj"),
    "redeemer": UnrealWeapon("XWeapons.Redeemer", "XWeapons.RedeemerAmmo", "XWeapons.RedeemerProjectile"),
    "shieldgun": UnrealWeapon("XWeapons.ShieldGun", "XWeapons.ShieldAmmo"),
}
# The Unreal weapon for each of the presets', unless the scenario has a weapon of Unreal's name.
_STAND_INS = {
    "blaster": "assaultrifle",
    "shotgun": "flakcannon",
    "railgun": "lightninggun",
    "marksman": "sniperrifle",
}
# A level usually has one of these two, so either serves for the other.
_TWINS = {"sniperrifle": "lightninggun", "lightninggun": "sniperrifle"}
_PACKS = {HEALTH_PACK: "XPickups.HealthPack", ARMOUR_PACK: "XPickups.ShieldPack"}
_PACK_NAMES = {"healthpack": HEALTH_PACK, "superhealthpack": HEALTH_PACK}
_PACK_NAMES |= {"shieldpack": ARMOUR_PACK, "supershieldpack": ARMOUR_PACK}


class Classes:
    def __init__(self, scenario: Scenario) -> None:
        names = _unreal_names(scenario.weapons)
        self.weapons = [_WEAPONS[name] for name in names]
        own = {_plain(node_word(name)): index for index, name in enumerate(scenario.weapons)}
        twins = {_TWINS[name]: index for index, name in enumerate(names) if name in _TWINS}
        indices = twins | {name: index for index, name in enumerate(names)}
        unreal = {_plain(_WEAPONS[name].weapon): index for name, index in indices.items()}
        packs = {name: kind for name, kind in _PACK_NAMES.items() if kind == HEALTH_PACK or scenario.armour}
        self._kinds = packs | own | unreal

    def weapon_class(self, weapon: int) -> str:
        return self.weapons[weapon].weapon

    def pickup_class(self, kind: int) -> str:
        return _PACKS.get(kind) or f"{self.weapon_class(kind)}Pickup"

    def inventory_id(self, owner: str, weapon: int) -> str:
        """The id of a weapon that is carried. Pogamut tells its kind from what follows the last dot."""
        return f"{owner}.{self.weapon_class(weapon).rpartition('.')[2]}"

    def kind_of(self, name: str) -> int:
        """The kind of item for an Unreal class such as `XWeapons.FlakCannonPickup`, or NONE if unknown."""
        plain = _plain(name).removesuffix("pickup")
        return self._kinds.get(plain, self._kinds.get(plain.removeprefix("classic"), NONE))

    def weapon_of(self, name: str) -> int:
        kind = self.kind_of(name)
        return NONE if kind in _PACKS else kind


def _unreal_names(weapons: Mapping[str, Weapon]) -> list[str]:
    """A different Unreal weapon for each: by its name, by its stand-in, by its likeness, or any left."""
    plain = [_plain(node_word(name)) for name in weapons]
    rounds = [
        plain,
        [_STAND_INS.get(name, "") for name in plain],
        [_likeness(weapon) for weapon in weapons.values()],
        *([name] * len(plain) for name in _WEAPONS),
    ]
    chosen = [""] * len(plain)
    for wishes in rounds:
        for index, wish in enumerate(wishes):
            if not chosen[index] and wish in _WEAPONS and wish not in chosen:
                chosen[index] = wish
    return chosen


def _likeness(weapon: Weapon) -> str:
    if weapon.blast_damage:
        return "biorifle" if weapon.fuse else "rocketlauncher"
    if weapon.pellets > 1:
        return "flakcannon"
    return "lightninggun" if weapon.pierces else "assaultrifle"


def _plain(name: str) -> str:
    return name.rpartition(".")[2].lower().replace("_", "")
