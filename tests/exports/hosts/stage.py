import random
from collections import Counter
from pathlib import Path

from squad import Body, Crew, Pickup, Point
from squad.other import AGENTS as OTHER
from squad.tactics import AGENTS

FRAME = 1 / 60


def update(moves):
    crew.update(FRAME)
    for member in crew.members:
        body, controls = member.body, member.controls
        counts.update({(body, "shots"): len(controls.shots), (body, "reloads"): controls.begins_reload})
        counts.update({(body, "throws"): bool(controls.throw_at)})
        counts.update({(body, "barks"): member.has_thought and bool(member.orders.bark)})
        if moves:
            body.velocity, body.facing, body.crouching = controls.velocity, controls.facing, controls.crouch
            body.position = body.position.moved(body.velocity, FRAME)


def show(member):
    body, orders, me = member.body, member.orders, member.belief
    target, station = orders.intent.target, orders.station
    places = (
        body.position,
        body.facing,
        target and target.position,
        orders.destination,
        station and station.place,
    )
    words = [bodies.index(body), me.awareness(), orders.intent.goal, me.role or "-"]
    words += [each for place in places for each in place or ("nan", "nan")]
    words += [
        target.health if target else 0,
        *map(int, (bool(target and target.in_view), orders.crouch, me.suppressed)),
    ]
    return " ".join(
        map(str, words + [int(counts[body, each]) for each in ("shots", "reloads", "throws", "barks")])
    )


for line in Path("story.txt").read_text().splitlines():
    verb, *words = line.split()
    n = list(map(float, words))
    if verb == "new":
        crew = Crew(AGENTS, random.Random(0).random if n[0] < 0 else lambda value=n[0]: value)
        bodies, counts = [], Counter()
    elif verb in ("member", "enemy"):
        bodies.append(Body())
        getattr(crew, f"add_{verb}")(bodies[-1])
    elif verb == "body":
        body = bodies[int(n[0])]
        body.position, body.velocity, body.facing = Point(*n[1:3]), Point(*n[3:5]), Point(*n[5:7])
        body.health, body.crouching = n[7], n[8] == 1
    elif verb == "health":
        bodies[int(n[0])].health = n[1]
    elif verb in ("run", "stay"):
        for _ in range(round(n[0] / FRAME)):
            update(verb == "run")
    elif verb == "shot":
        crew.shot(bodies[int(n[0])], Point(*n[1:]))
    elif verb == "hit":
        crew.hit(bodies[int(n[0])], bodies[int(n[1])], n[2])
    elif verb == "grenade":
        crew.grenade(bodies[int(n[0])], Point(*n[1:3]), n[3])
    elif verb == "noise":
        crew.noise(Point(*n[:2]), n[2])
    elif verb == "pickup":
        crew.pickups.append(Pickup("health", Point(*n)))
    elif verb == "swap":
        crew.swap(OTHER)
    else:
        print("|".join(map(show, crew.members)))
