"""What agents have in common: the play and its roles, who is alive and firing, and where each is going."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

from .belief import Belief
from .point import Point
from .records import UNKNOWN, Draw, Orders, Post

_FIRING_SECONDS = 1.0  # An agent counts as firing for this long after it was told to.
_FEW = 8


class Squad:
    """Make one for each game. `draw` gives a random number from 0 up to 1."""

    def __init__(self, agents: Sequence[Any], draw: Draw = random.random) -> None:
        self._plays, self._draw = agents[0].plays, draw
        self.play = 0
        self.order = self._draw_plays()
        self.posts = [Post(draw()) for _ in agents]

    def join(self, me: Belief) -> None:
        """For each life. It takes its agent's post, or another if that is filled."""
        post = next((each for each in (self.posts[me.agent.place], *self.posts) if not each.is_alive), None)
        if not post:
            self.posts.append(post := Post(self._draw()))
        post.is_alive = True
        me.squad, me.post, me.luck, me.draw = self, post, post.luck, self._draw

    def leave(self, me: Belief) -> None:
        """When it falls."""
        post = me.post
        post.is_alive, post.fired_age = False, UNKNOWN
        post.position = post.destination = post.target = None
        me.squad, me.post = None, Post(me.luck)

    def brief(self, me: Belief) -> None:
        """The first who is alive calls the play for all. If none holds, the last one stands."""
        allies = self.allies_of(me)
        me.allies_alive = len(allies)
        me.allies_firing = sum(ally.fired_age <= _FIRING_SECONDS for ally in allies)
        if not self._plays:
            return
        if me.post is next(post for post in self.posts if post.is_alive):
            self.play = next((each for each in self.order if _holds(self._plays[each], me)), self.play)
        play = self._plays[self.play]
        role = play.roles[self._rank_of(me.post) % len(play.roles)]
        if role != me.role:
            me.kept_until = -UNKNOWN
        me.play, me.role = play.name, role

    def report(self, me: Belief, orders: Orders) -> None:
        """It also takes back an order to fire, if too many allies are firing at that target."""
        post, intent = me.post, orders.intent
        post.position, post.destination = me.position, orders.destination or me.position
        post.target = intent.target.id if intent.target else None
        post.is_flanking = "flanks_enemy" in intent.wishes or "cuts_off" in intent.wishes
        orders.fire = orders.fire and self.takes_a_turn(me)

    def takes_a_turn(self, me: Belief) -> bool:
        """If few enough of its allies are firing at its target, it counts as firing from now on."""
        firing = (ally for ally in self.allies_of(me) if ally.fired_age <= _FIRING_SECONDS)
        if sum(ally.fired_at == me.post.target for ally in firing) >= me.agent.most_firing:
            return False
        me.post.fired_age, me.post.fired_at = 0.0, me.post.target
        return True

    def patience(self) -> float:
        """Looking for a better spot is slow, so a large squad waits so many times longer, out of step."""
        extra = len(self.posts) / _FEW - 1
        return 1.0 + extra * self._draw() if extra > 0 else 1.0

    def allies_of(self, me: Belief) -> list[Post]:
        return [post for post in self.posts if post.is_alive and post is not me.post]

    def allies_after(self, me: Belief, enemy: int) -> int:
        return sum(ally.target == enemy for ally in self.allies_of(me))

    def nearest_pinning(self, me: Belief, threat: Point) -> Point | None:
        """Where the ally is who is nearest to a threat, of those who are not flanking it."""
        places = (ally.position for ally in self.allies_of(me) if ally.position and not ally.is_flanking)
        return min(places, key=threat.squared_to, default=None)

    def _draw_plays(self) -> list[int]:
        """At random by weight. The first that holds is then a fair draw of those that do."""
        waiting, order = list(range(len(self._plays))), []
        while waiting:
            total = sum(self._plays[each].weight for each in waiting)
            left = self._draw() * total
            for each in waiting:
                left -= self._plays[each].weight
                if left < 0.0 or total == 0.0:
                    break
            waiting.remove(each)
            order.append(each)
        return order

    def _rank_of(self, post: Post) -> int:
        """Each keeps the role of its place, but the last move up to fill those of the fallen."""
        count = sum(each.is_alive for each in self.posts)
        place = next(place for place, each in enumerate(self.posts) if each is post)
        if place < count:
            return place
        vacancies = [rank for rank in range(count) if not self.posts[rank].is_alive]
        return vacancies[sum(each.is_alive for each in self.posts[count:place])]


def _holds(play: Any, me: Belief) -> bool:
    return not play.condition or play.condition(me)
