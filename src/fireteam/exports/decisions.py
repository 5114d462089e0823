"""The two ends of a conformance vector: how a bot's squad stood before a think, and what the bot decided."""

from functools import lru_cache
from typing import cast

from fireteam.bot.belief import NONE, SIGNALS, Belief
from fireteam.bot.intent import GoalKind, Intent, SpotWish
from fireteam.bot.messages import RALLY_BIT
from fireteam.core.limits import MAX_BOTS, TICKS_PER_SECOND
from fireteam.exports.host_fields import Numbers, maybe_point
from fireteam.jit.records import as_numpy
from fireteam.match.session import Session
from fireteam.pilot.drills.chosen_target import CHOOSES_A_TARGET
from fireteam.tactics.instructions import Op
from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import Tree

Words = list[float | str]

# In the order in which every `check` lists them.
_GOALS = sorted(set(GoalKind) - {GoalKind.HUNT, GoalKind.DODGE, GoalKind.TRAVEL})
_HAVE_A_PLACE = (GoalKind.MOVE_TO, GoalKind.PEEK, GoalKind.SUPPRESS, GoalKind.HOLD)


class Think:
    """Make it while a game is paused before a think, and ask it once that think has been played."""

    def __init__(self, session: Session) -> None:
        self._session, self._squad = session, cast(Squad, session.players[0])
        own_bots = session.scenario.own_bots
        self.living = [bot for bot in own_bots if session.world.bots[bot].alive]
        self._board = session.match.boards[session.stage.rules.profiles[own_bots[0]].side]
        self._old_targets = {bot: self._posted_target(bot) for bot in own_bots}
        self._old_intents = session.minds["intent"].copy()
        self._old_castings = session.minds["casting"].copy()

    def standing(self, belief: Belief) -> Words:
        """The play, the bot's role and how long it keeps to its goal, the order of plays, and the posts."""
        intent, casting = self._old_intents[belief.me], self._old_castings[belief.me]
        # The caller thinks first, so the others hear of this think's play.
        play = (
            casting.play if belief.me == self.living[0] else self._session.match.minds[belief.me].casting.play
        )
        kept_until = (intent.decided_tick + intent.kept_ticks) / TICKS_PER_SECOND if intent.kept_ticks else 0
        return [
            play if self._squad.plays else 0,
            self._role_name(casting.role),
            kept_until,
            *(casting.order[place] for place in range(len(self._squad.plays))),
            *(number for bot in self._session.scenario.own_bots for number in self._post(bot, belief)),
        ]

    def decision(self, belief: Belief) -> Words:
        """Of a bot that keeps to its goal, there is no more to say than that."""
        mind, plays = self._session.match.minds[belief.me], self._squad.plays
        is_kept = mind.intent.decided_tick != belief.tick
        part: Words = [plays[mind.casting.play].name if plays else "", self._role_name(mind.casting.role)]
        if is_kept:
            return [*part, is_kept]
        return [
            *part,
            is_kept,
            *self._goal(mind.intent),
            self._posted_target(belief.me) if mind.intent.manners & CHOOSES_A_TARGET else belief.target,
            *self._call_outs(belief.me),
            self._bark(belief.me),
        ]

    def _post(self, bot: int, belief: Belief) -> Numbers:
        """Bots think in order, so those before this one have chosen their targets anew."""
        target = self._posted_target(bot) if bot < belief.me else self._old_targets[bot]
        return [bot in self.living, belief.team.firing >> bot & 1, target]

    def _posted_target(self, bot: int) -> int:
        post = self._board.posts[bot]
        return post.target if post.is_posted else NONE

    def _role_name(self, role: int) -> str:
        return self._squad.agents[role].name if self._squad.plays and role != NONE else ""

    def _goal(self, intent: Intent) -> Words:
        scenario = self._session.scenario
        return [
            _GOALS.index(GoalKind(intent.goal)),
            NONE if intent.item_kind == NONE else list(scenario.kind_names).index(intent.item_kind),
            *maybe_point(intent.goal in _HAVE_A_PLACE, intent.x, intent.y),
            intent.wishes,
            intent.wished_range if intent.wishes & SpotWish.RANGE else 0.0,
            intent.manners,
            scenario.plan.routes[intent.route].name if intent.goal == GoalKind.PATROL else "",
            intent.kept_ticks / TICKS_PER_SECOND,
        ]

    def _call_outs(self, bot: int) -> Numbers:
        outbox = self._session.world.bots[bot].outbox
        return [
            *(outbox.calls >> signal & 1 for signal in range(SIGNALS)),
            *maybe_point(bool(outbox.calls & RALLY_BIT), outbox.rally_x, outbox.rally_y),
        ]

    def _bark(self, bot: int) -> str:
        """The last that its tree came to. A bark changes no game, so only the trail has it."""
        session, agents = self._session, self._squad.agents
        place = session.scenario.own_bots.index(bot) % len(agents)
        tree = agents[session.match.minds[bot].casting.role if self._squad.plays else place].tree
        trail, barks = session.world.journal.trail, _barks_in(tree)
        notes = as_numpy(trail.notes)[: trail.note_count]
        labels = notes["label"][notes["bot"] == bot].tolist()
        return next((barks[label] for label in reversed(labels) if label in barks), "")


@lru_cache(MAX_BOTS)
def _barks_in(tree: Tree) -> dict[int, str]:
    """By the labels that the trail gives them."""
    steps = enumerate(tree.in_running_order())
    return {label: step.node.subject for label, step in steps if step.node.op is Op.SAY}
