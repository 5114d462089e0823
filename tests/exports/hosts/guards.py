"""The host of test_drills.py. Its own lengths are twice the story's, and its y points up."""

from itertools import count
from pathlib import Path

from belief import Belief, Contact, Level, Point, Station
from mind import Mind
from squad import Squad
from tactics import AGENTS


def point(x, y):
    return Point(2 * x, -2 * y)


def text(place):
    return f"{round(place.x * 5)},{round(place.y * -5)}" if place else "-"


class Yard(Level):
    def __init__(self):
        self.numbers, self.asked = count(1), []

    def line_of_sight(self, start, end):
        return (start.y < -100) == (end.y < -100)

    def shelters(self, place, threat):
        return place.x == 20

    def search_point(self, start, clue):
        return point(100 * next(self.numbers), 0)

    def best_spot(self, query):
        places = (query.near, query.threat, query.front, query.current and query.current.place, *query.taken)
        self.asked = ["ask", str(round(query.wished_range * 5)), *map(text, places)]
        if query.near.x > 100:
            return None
        return (
            Station(point(20, 51), point(20, 49)) if "range" in query.wishes else Station(*[point(10, 0)] * 2)
        )


def spawn(squad, level, place):
    me = Belief(AGENTS[place], level, 2, False)
    me.facing, me.weapon, me.rounds = Point(1, 0), "rifle", {"rifle": 9, "shotgun": 9, "grenade": 1}
    me.zone, me.zone_radius = point(18, 4), 6
    squad.join(me)
    return Mind(me)


def describe(orders, level):
    flags = ("fire", "crouch", "reload", "unseen")
    words = [orders.intent.role, text(orders.destination), text(orders.look_at)]
    words += [flag for flag in flags if getattr(orders, flag)] + ["walk"] * (orders.pace < 1)
    words += [orders.weapon] * (orders.weapon != "rifle") + [orders.bark] * bool(orders.bark)
    words += ["throw", text(orders.throw_at)] if orders.throw_at else []
    words, level.asked = words + level.asked, []
    return " ".join(words)


for line in Path("story.txt").read_text().splitlines():
    verb, *words = line.split()
    n = list(map(float, words))
    if verb == "new":
        level, squad = Yard(), Squad(AGENTS, lambda drawn=n[0]: drawn)
        minds = [spawn(squad, level, place) for place in range(4)]
        mind = minds[0]
    elif verb == "as":
        mind = minds[int(n[0])]
    elif verb == "rise":
        mind = minds[int(n[0])] = spawn(squad, level, int(n[0]))
    elif verb == "fall":
        squad.leave(minds[int(n[0])].belief)
    elif verb == "at":
        mind.belief.position = point(*n)
    elif verb == "door":
        mind.belief.markers["door"] = point(*n)
    elif verb == "pass":
        for each in minds:
            each.pass_time(n[0])
    elif verb == "enemy":
        mind.notice_enemy(Contact(int(n[0]), point(n[1], n[2]), health=n[0], in_view=n[3] == 1))
    elif verb == "suspect":
        mind.suspect(point(*n))
    elif verb == "grenade":
        mind.notice_grenade(point(n[0], n[1]), n[2])
    elif verb == "think":
        print(describe(mind.think(), level))
    else:
        setattr(mind.belief, verb, n[0])
