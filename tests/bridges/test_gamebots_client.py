"""The client against a transcript in the words of Unreal's GameBots2004, not of our own server."""

import math
import socket
from contextlib import ExitStack, contextmanager

import pytest

import fireteam
from fireteam.bridges.acl.messages import AclReader
from tests.bridges.peers import PATIENCE, Peer, free_ports, in_background, of
from tests.support import squad

# A corridor that runs east, with a jump up to a ledge, and then turns south to a flak cannon.
HANDSHAKE = """SHS
NFO {Gametype BotTeamGame} {Level DM-Bend} {WeaponStay False} {TimeLimit 1190.00} {MaxTeams 2}
SMUT
MUT {Id DM-Bend.DMMutator} {Name DMMutator}
EMUT
SITC
ITC {InventoryType XWeapons.FlakCannon} {PickupType XWeapons.FlakCannonPickup} {ItemCategory Weapon}
EITC
SNAV
NAV {Id DM-Bend.PlayerStart0} {Location -2000.00,-500.00,-78.15} {Visible false} {PlayerStart True}
SNGP
INGP {Id DM-Bend.PathNode1} {Flags 1} {CollisionR 120} {CollisionH 120}
INGP {Id DM-Bend.InventorySpot3} {Flags 2} {CollisionR 120} {CollisionH 120}
ENGP
NAV {Id DM-Bend.PathNode1} {Location -1000.00,-500.00,-78.15} {Visible false}
SNGP
INGP {Id DM-Bend.PlayerStart0} {Flags 1} {CollisionR 120} {CollisionH 120}
INGP {Id DM-Bend.PathNode2} {Flags 9} {CollisionR 72} {CollisionH 100}
INGP {Id DM-Bend.LiftExit9} {Flags 32} {CollisionR 72} {CollisionH 100}
ENGP
NAV {Id DM-Bend.PathNode2} {Location -600.00,-500.00,20.00} {Visible false}
SNGP
INGP {Id DM-Bend.InventorySpot3} {Flags 1} {CollisionR 25} {CollisionH 44}
ENGP
NAV {Id DM-Bend.InventorySpot3} {Location -600.00,700.00,20.00} {Visible false} {InvSpot True} \
{Item DM-Bend.FlakCannonPickup0} {ItemClass XWeapons.FlakCannonPickup}
SNGP
ENGP
NAV {Id DM-Bend.InventorySpot4} {Location -1500.00,-500.00,-78.15} {InvSpot True} \
{Item DM-Bend.AssaultRiflePickup0} {ItemClass XWeapons.AssaultRiflePickup}
ENAV
SMOV
EMOV
SINV
EINV
SPLR
PLR {Id DM-Bend.GBxBot0} {Name Sgt. Slaughter} {Team 1} {Spectator False}
PLR {Id DM-Bend.GBxPlayer} {Name Ann} {Team 255} {Spectator True}
EPLR
EHS"""
START = (
    "CONFCH {Id DM-Bend.RemoteBot0_CONFCH} {VisionTime 0.25}",
    "INITED {BotId DM-Bend.RemoteBot0} {HealthStart 100} {GroundSpeed 440.00} {JumpZ 340.00}",
    "SPW",
    "AIN {Id DM-Bend.AssaultRifle4} {Type XWeapons.AssaultRifle} {PickupType XWeapons.AssaultRiflePickup}",
    "AIN {Id DM-Bend.ShieldGun4} {Type XWeapons.ShieldGun} {PickupType XWeapons.ShieldGunPickup}",
)
FOE = "DM-Bend.GBxBot0"


def foe_at(x):
    return (
        f"PLR {{Id {FOE}}} {{Name Sgt. Slaughter}} {{Team 1}} {{Location {x},-500.00,-78.15}} "
        "{Rotation 0,32768,0} {Velocity 0.00,0.00,0.00} {Weapon XWeapons.LinkGun} {Firing 0}"
    )


class Unreal(Peer):
    time, place, weapon = 31.17, (-2000.0, -500.0, -78.15), "DM-Bend.AssaultRifle4"

    def batch(self, *seen):
        """The commands that answer one."""
        self.time += 0.25
        me = (
            "SLF {Id SELF_DM-Bend.RemoteBot0} {BotId DM-Bend.RemoteBot0} {Team 0} {Rotation 0,0,0} "
            f"{{Location {','.join(f'{each:.2f}' for each in self.place)}}} {{Velocity 440.00,0.00,0.00}} "
            f"{{Health 100}} {{Armor 0}} {{Weapon {self.weapon}}} {{PrimaryAmmo 20}} {{Shooting False}}"
        )
        self.say(f"BEG {{Time {self.time:.2f}}}", me, *seen, "NAV {Id DM-Bend.PathNode1} {Visible True}")
        self.say(f"END {{Time {self.time:.2f}}}", "UPD {Loc 0,0,0} {Rot 0,0,0} {Vel 0,0,0}")
        return self.until("PING")


@contextmanager
def unreal(player, settings=None, **options):
    scenario = fireteam.load_scenario("deathmatch-4v4", settings={"sides.blue.count": 2, **(settings or {})})
    with ExitStack() as stack:
        listener, mate = (stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2))
        listener.settimeout(PATIENCE)
        radio = [*free_ports(1), mate.getsockname()[1]]
        is_a_goal = isinstance(player, str) and player not in ("influence", "command")
        player = squad(player, scenario=scenario) if is_a_goal else player
        options |= {"server": listener.getsockname()[1], "radio": radio, "password": "pw"}
        bot = in_background(fireteam.run_bot, scenario, player, **options)
        server = stack.enter_context(Unreal(listener.accept()[0]))
        server.radio_port, server.mate, server.bot = radio[0], mate, bot
        server.say("HELLO_BOT")
        server.until("READY")
        server.say("PASSWORD {BlockedByIP False}")
        assert server.next().text("Password") == "pw"
        server.say("PASSWDOK", *HANDSHAKE.split("\n"))
        assert server.next().values == {"name": "blue_1", "team": "0", "shouldleadtarget": "True"}
        server.say(*START)
        yield server
        if server.socket.fileno() >= 0:
            server.say("TES {Id T0} {Team 0} {Score 3}", "TES {Id T1} {Team 1} {Score 2}", "FIN")
            assert bot.result(PATIENCE) == fireteam.BotResult("blue_1", 3, 2, 0)


def test_it_follows_the_graph_round_a_bend_and_jumps_where_an_edge_says():
    with unreal("get_shotgun", {"sides.blue.knows_items": True}) as server:
        jumps = []
        for _ in range(60):
            commands = server.batch()
            jumps += [server.place[0]] * len(of("JUMP", commands))
            goal = of("MOVE", commands)[0].vector("FirstLocation")
            share = min(1, 110 / math.dist(goal[:2], server.place[:2]))
            x, y, _ = (here + (there - here) * share for here, there in zip(server.place, goal, strict=True))
            server.place = x, y, goal[2]
            assert abs(y + 500) <= 120 or abs(x + 600) <= 25
            if y > 650:
                break
        assert server.place == pytest.approx((-600, 680, 20), abs=35)
        assert jumps
        assert all(-1030 < x < -570 for x in jumps)


def test_it_reacts_changes_weapon_uses_both_modes_and_stops_when_the_foe_falls():
    with unreal("attack") as server:
        assert not of("SHOOT", server.batch(foe_at(-1800)))
        server.say(
            "AIN {Id DM-Bend.FlakCannon2} {Type XWeapons.FlakCannon} {PickupType XWeapons.FlakCannonPickup}"
        )
        server.say("IPK {Id DM-Bend.FlakCannonPickup0} {Type XWeapons.FlakCannonPickup} {Amount 15}")
        assert of("CHANGEWEAPON", server.batch(foe_at(-1800)))[0].text("Id") == "DM-Bend.FlakCannon2"
        server.weapon = "DM-Bend.FlakCannon2"
        near, far = (of("SHOOT", server.batch(foe_at(x)))[0] for x in (-1800, -1100))
        assert (near.text("Target"), near.flag("Alt"), far.flag("Alt")) == (FOE, False, True)
        assert near.vector("Location") == pytest.approx((-1800, -500, -78.15))
        server.say(
            f"KIL {{Id {FOE}}} {{Killer None}}", "PLR {Id x} {Team 1} {Location 1,2}", "HIT {Id None}", "?"
        )
        server.say("BEG {Time oops}", "SLF {Location nan,0,0}", "END {Time 40}")
        assert of("STOPSHOOT", server.batch())


def test_it_dodges_away_from_a_rocket_but_not_twice_in_a_second():
    rocket = (
        "PRJ {Id DM-Bend.RocketProj7} {Type XWeapons.RocketProj} {Location -1400.00,-510.00,-60.00} "
        "{Direction -1.00,0.00,0.00} {Speed 1350.00} {ImpactTime 0.44} {DamageRadius 220.00}"
    )
    with unreal("wait") as server:
        server.place = (-1900, -530, -78.15)
        assert not of("DODGE", server.batch(rocket))  # There is a wall on that side.
        server.place = (-1900, -560, -78.15)
        (dodge,) = of("DODGE", server.batch(rocket.replace("-510", "-580")))
        assert dodge.vector("Direction") == (0, 1, 0)
        assert not of("DODGE", server.batch(rocket.replace("-510", "-580")))


@pytest.mark.parametrize(
    ("operator", "ignored", "heeded"),
    [
        (
            "",
            ["VMS {Name Ann} {Text hold}", "VMT {Name Ann} {Text Private:hold}"],
            "VMT {Name Ann} {Text HOLD}",
        ),
        (
            "Ann",
            ["VMT {Name Bob} {Text hold}", "VMS {Name Ann} {Text blue_2 hold}"],
            "VMS {Name Ann} {Text blue_1 hold}",
        ),
    ],
)
def test_only_the_operator_makes_it_hold(operator, ignored, heeded):
    with unreal("influence", operator=operator) as server:
        server.say(*ignored)
        assert of("MOVE", server.batch())
        server.say(f"{heeded} {{Id DM-Bend.GBxPlayer}}")
        commands = server.batch()
        assert [each.kind for each in commands] == ["MESSAGE", "STOP", "TURNTO", "PING"]
        assert commands[0].text("Id") == "DM-Bend.GBxPlayer"
        server.say(heeded.lower().replace("hold", "resume").replace("ann", "Ann"))
        assert of("MOVE", server.batch())


def test_it_registers_over_acl_and_takes_orders_only_with_the_secret():
    def order(secret):
        return (
            "( REQUEST :sender ( agent-identifier :name blue_2 )\n"
            f" :ontology fireteam-radio-1 :X-secret {secret}\n"
            ' :content "(order :maneuver focus_fire :x 50 :y 80 :urgency 1)" )'
        )

    with unreal("command", secret="ours") as server, ExitStack() as stack:
        server.batch()
        mate = stack.enter_context(Peer(server.mate.accept()[0], AclReader()))
        assert mate.next().parameters["x-secret"] == "ours"
        assert (mate.next().performative, server.batch() and mate.next().content) == (
            "subscribe",
            "(register)",
        )
        stranger, babbler, boss = (
            stack.enter_context(Peer(server.radio_port, AclReader())) for _ in range(3)
        )
        stranger.say(order("theirs"))
        babbler.say("(" * 100)
        assert (stranger.next(), babbler.next()) == (None, None)
        assert (server.batch() and mate.next().content) == "(register)"
        boss.say(order("ours"), order("ours").replace("focus_fire", "dance"))
        assert boss.next().performative == "not-understood"
        server.batch(foe_at(-1500), "INV {Id DM-Bend.FlakCannonPickup0} {Type XWeapons.FlakCannonPickup}")
        contents = [mate.next().content for _ in range(3)]
        assert [each.split()[0] for each in contents] == ["(enemy-sensed", "(item", "(status"]
        assert contents[1].startswith(
            "(item :item DM-Bend.FlakCannonPickup0 :kind shotgun :x 528.0 :y 464.0 "
        )
        assert f":enemy {FOE} :tick {round(60 * server.time)} " in contents[0]


@pytest.mark.parametrize("condition", ["time < 1", "time_left > 1189"])
def test_its_time_counts_from_when_it_joined_and_its_time_left_is_the_servers(condition):
    tactics = fireteam.parse_squad(f"squad 2\nagent 1:\n if {condition}:\n  wait\n else:\n  explore\n")
    with unreal(tactics) as server:
        server.time = 7200.0
        moves = [bool(of("MOVE", server.batch())) for _ in range(6)]
    assert moves == [False] * 4 + [True] * 2


def test_it_is_told_the_rounds_of_a_weapon_that_it_does_not_hold():
    with unreal("attack") as server:
        server.say("AIN {Id DM-Bend.ClassicSniperRifle1} {Type UTClassic.ClassicSniperRifle}")
        assert not of("CHANGEWEAPON", server.batch(foe_at(-1100)) + server.batch(foe_at(-1100)))
        server.say("WUP {Id DM-Bend.ClassicSniperRifle1} {PrimaryAmmo 15}")
        assert of("CHANGEWEAPON", server.batch(foe_at(-1100)) + server.batch(foe_at(-1100)))


def from_jade(content, more=""):
    return (
        "(INFORM :sender ( agent-identifier :name blue_2@host:1099/JADE )"
        f' :ontology fireteam-radio-1 :content "{content}" {more} )'
    )


def test_a_jade_teammate_is_believed_about_a_late_enemy_and_can_match_a_refusal():
    with unreal("wait") as server, Peer(server.radio_port, AclReader()) as jade:
        server.say("JOIN {Id DM-Bend.GBxBot7} {Name Late}")  # The server never says of which team.
        server.batch()
        jade.say(
            from_jade("(enemy-hurt :enemy DM-Bend.GBxBot7 :damage 5)", ":reply-with R1"),
            from_jade("(enemy-hurt :enemy Nobody :damage 5)", ":reply-with R2 :conversation-id C7"),
        )
        refusal = jade.next()
    assert (refusal.performative, refusal.receivers[0].name) == ("not-understood", "blue_2@host:1099/JADE")
    assert refusal.parameters == {"in-reply-to": "R2", "conversation-id": "C7"}


def test_a_dropped_link_is_an_error():
    with unreal("wait") as server:
        server.batch()
        server.socket.close()
        with pytest.raises(ConnectionError, match="did not finish"):
            server.bot.result(PATIENCE)
