"""What Pogamut 3 accepts from a server, as read from its GB2004Parser.jflex and UT2004ItemType.java."""

import re

_REAL = r"-?(?:\d+\.?\d*|\.\d+)"
_FORMS = {
    "id": r"[A-Za-z0-9_.-]+",
    "whole": r"-?\d+",
    "real": _REAL,
    "triple": f"{_REAL},{_REAL},{_REAL}",
    "flag": "True|False|true|false",
    "text": "[^}]*",
}


def _both_modes(names):
    return " ".join(prefix + name for prefix in ("Pri", "Sec") for name in names.split())


_LISTS = ("HS", "ITC", "NAV", "NGP", "INV", "PLR")
_CHAT = {"id": "Id", "text": "Name Text"}
_AMMUNITION = "PrimaryAmmo SecondaryAmmo"
# The attributes of each message, by their form. Those that our server has no use for are left out.
MESSAGES = {
    **{f"{edge}{name}": {} for edge in "SE" for name in _LISTS},
    **{kind: {} for kind in ("SPW", "FIN", "EPTH", "PASSWORD", "PASSWDOK")},
    **{kind: {"real": "Time"} for kind in ("BEG", "END", "PONG")},
    **{kind: {"id": "Id", "text": "Name"} for kind in ("JOIN", "LEFT")},
    "HELLO_BOT": {"flag": "ServerFull"},
    "NFO": {
        "text": "Gametype Level",
        "flag": "WeaponStay GamePaused BotsPaused",
        "whole": "GoalTeamScore MaxTeams MaxTeamSize",
        "real": "TimeLimit",
    },
    "ITC": {
        "text": "InventoryType PickupType ItemCategory " + _both_modes("AmmoType"),
        "whole": "Amount " + _both_modes("InitialAmount MaxAmount AmmoPerFire"),
        "real": _both_modes("FireRate Damage DamageMin DamageMax Speed DamageRadius"),
        "flag": _both_modes("InstantHit"),
    },
    "NAV": {
        "id": "Id Item",
        "triple": "Location",
        "flag": "Visible InvSpot PlayerStart",
        "text": "ItemClass",
        "whole": "TeamNumber",
    },
    "INGP": {"id": "Id", "whole": "Flags CollisionR CollisionH"},
    "INV": {
        "id": "Id NavPointId",
        "flag": "Visible Dropped",
        "triple": "Location",
        "whole": "Amount",
        "text": "Type",
    },
    "PLR": {
        "id": "Id",
        "text": "Name Weapon",
        "flag": "Spectator Visible",
        "triple": "Location Rotation Velocity",
        "whole": "Team Firing",
    },
    "CONFCH": {"id": "Id BotId", "text": "Name", "real": "VisionTime"},
    "INITED": {"id": "BotId", "whole": "HealthStart HealthFull HealthMax", "real": "GroundSpeed"},
    "SLF": {
        "id": "Id BotId",
        "text": "Name Weapon",
        "triple": "Location Rotation Velocity",
        "whole": f"Team Health Armor {_AMMUNITION}",
        "flag": "Shooting AltFiring",
    },
    "PRJ": {
        "id": "Id",
        "text": "Type",
        "triple": "Location Origin Direction Velocity",
        "real": "Speed DamageRadius",
    },
    "TES": {"id": "Id", "whole": "Team Score"},
    "AIN": {"id": "Id", "text": "Type PickupType"},
    "IPK": {
        "id": "Id InventoryId",
        "text": "Type",
        "triple": "Location",
        "whole": "Amount",
        "flag": "Dropped",
    },
    "CWP": {"text": "Id Type", "whole": _AMMUNITION},
    "WUP": {"id": "Id", "text": "InventoryType", "whole": _AMMUNITION},
    "DAM": {"id": "Instigator", "whole": "Damage", "text": "DamageType"},
    "HIT": {"id": "Id", "whole": "Damage", "text": "DamageType"},
    "DIE": {"id": "Killer", "text": "DamageType"},
    "KIL": {"id": "Id Killer"},
    "HRN": {"id": "Source", "text": "Type", "triple": "Rotation", "real": "Distance"},
    "VMS": _CHAT,
    "VMT": _CHAT,
    "TRC": {"text": "Id", "triple": "From To HitLocation", "flag": "Result"},
    "FTR": {"text": "Id", "triple": "From To", "flag": "Result"},
    "SPTH": {"text": "MessageId"},
    "IPTH": {"id": "RouteId", "triple": "Location"},
}
# The pickup classes that it takes for weapons, each with a class that it takes for their ammunition.
WEAPONS = {
    "XWeapons.AssaultRiflePickup": "XWeapons.AssaultAmmo",
    "XWeapons.BioRiflePickup": "XWeapons.BioAmmo",
    "XWeapons.FlakCannonPickup": "XWeapons.FlakAmmo",
    "XWeapons.LinkGunPickup": "XWeapons.LinkAmmo",
    "XWeapons.MinigunPickup": "XWeapons.MinigunAmmo",
    "XWeapons.RocketLauncherPickup": "XWeapons.RocketAmmo",
    "XWeapons.ShockRiflePickup": "XWeapons.ShockAmmo",
    "XWeapons.SniperRiflePickup": "XWeapons.SniperAmmo",
    "UTClassic.ClassicSniperRiflePickup": "UTClassic.ClassicSniperAmmo",
}


def faults_in(text):
    """What the lexer would not take in one line. It minds the case of every name."""
    kind, _, rest = text.partition(" ")
    if kind not in MESSAGES:
        return [kind]
    for form, names in MESSAGES[kind].items():
        rest = re.sub(rf"\{{(?:{names.replace(' ', '|')}) (?:{_FORMS[form]})\}}", "", rest)
    return [f"{kind} {rest.strip()}"] if rest.strip() else []
