from itertools import count
from pathlib import Path

from squad import Belief, Contact, Item, Level, Mind, Point
from squad.tactics import AGENTS

NUMBERS = count(1)


class Walled(Level):
    def line_of_sight(self, start, end):
        return end.y <= 120

    def random_point(self):
        return Point(1000 * next(NUMBERS), 0)


def text(point):
    return f"{point.x:.0f},{point.y:.0f}" if point else "-"


me = Belief(AGENTS[0], Walled())
me.facing, me.weapon, me.rounds = Point(1, 0), "blaster", {"blaster": 9, "shotgun": 9, "railgun": 9}
mind, orders = Mind(me), None
print(AGENTS[0].name.encode().hex())
for line in Path("story.txt").read_text().splitlines():
    verb, *words = line.split()
    n = list(map(float, words))
    if verb == "body":
        me.position, me.health = Point(n[0], n[1]), n[2]
    elif verb == "pass":
        mind.pass_time(n[0])
    elif verb == "enemy":
        mind.notice_enemy(Contact(int(n[0]), Point(n[1], n[2]), age=n[3], in_view=n[4] == 1))
    elif verb == "item":
        mind.notice_item(Item(int(n[0]), "health", Point(n[1], n[2])), n[3] == 1)
    elif verb == "forget":
        mind.forget(int(n[0]))
    elif verb == "hear":
        mind.hear(orders.intent)
    else:
        orders = mind.think()
        fire = "fire" if orders.fire else "hold"
        print(orders.intent.goal, text(orders.destination), text(orders.look_at), fire, orders.weapon)
