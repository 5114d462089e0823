"""What our server's handshake says of weapons and items: their kinds (ITC), and the pickups (INV)."""

from collections.abc import Iterator

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.navigation import Navigation, item_id, item_spot_id
from fireteam.bridges.gamebots.wire import line
from fireteam.match.session import Session
from fireteam.scenario.weapons import Mode, Weapon

_PACK_CATEGORIES = {HEALTH_PACK: "Health", ARMOUR_PACK: "Armor"}


class Catalogue:
    def __init__(self, session: Session, navigation: Navigation, classes: Classes) -> None:
        self._session, self._navigation, self._classes = session, navigation, classes

    def kinds(self) -> Iterator[bytes]:
        for index, weapon in enumerate(self._session.scenario.weapons.values()):
            yield self._weapon(index, weapon)
        for kind, category in _PACK_CATEGORIES.items():
            pickup = self._classes.pickup_class(kind)
            yield line("ITC", PickupType=pickup, ItemCategory=category, Amount=self._amount(kind))

    def pickups(self) -> Iterator[bytes]:
        for index in range(self._session.world.item_count):
            yield line("INV", **self.pickup(index), Visible=False, NavPointId=item_spot_id(index))

    def pickup(self, index: int) -> dict[str, object]:
        """The attributes that every message about a pickup has."""
        item = self._session.world.items[index]
        return {
            "Id": item_id(index),
            "Type": self._classes.pickup_class(item.kind),
            "Location": self._navigation.location(item.x, item.y),
            "Amount": self._amount(item.kind),
            "Dropped": False,
        }

    def _amount(self, kind: int) -> int:
        rules = self._session.stage.rules
        packs = {HEALTH_PACK: rules.pack_health, ARMOUR_PACK: rules.armour_pickup}
        return round(packs[kind]) if kind in packs else int(rules.weapons[kind].pickup_rounds)

    def _weapon(self, index: int, weapon: Weapon) -> bytes:
        # Pogamut counts rounds by the ammunition's class, and without one takes the weapon for empty.
        stock = {
            "AmmoType": self._classes.weapons[index].ammunition,
            "InitialAmount": weapon.pickup_rounds,
            "MaxAmount": weapon.most_rounds,
        }
        figures = {
            prefix + name: value
            for prefix, mode in zip(("Pri", "Sec"), weapon.modes, strict=False)
            for name, value in (self._mode(mode) | stock).items()
        }
        return line(
            "ITC",
            InventoryType=self._classes.weapon_class(index),
            PickupType=self._classes.pickup_class(index),
            ItemCategory="Weapon",
            **figures,
        )

    def _mode(self, mode: Mode) -> dict[str, object]:
        scale = self._navigation.scale
        return {
            "FireRate": 1 / mode.shots_per_second,
            **dict.fromkeys(("Damage", "DamageMin", "DamageMax"), mode.damage),
            "Speed": mode.speed * scale,
            "InstantHit": mode.speed == 0,
            "DamageRadius": mode.blast_radius * scale,
            "AmmoPerFire": mode.rounds_per_shot,
        }
