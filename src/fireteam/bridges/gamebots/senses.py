"""A GameBots server's batches and events, told to the mirror."""

from collections.abc import Callable

from fireteam.bot.belief import NONE
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.level_import import Chart
from fireteam.bridges.gamebots.wire import NO_TEAM, Line, facing_of
from fireteam.bridges.mirror import Mirror, Pose
from fireteam.bridges.roster import Roster
from fireteam.core.limits import TICKS_PER_SECOND

_MOST_IN_A_BATCH = 1024
_MOST_TEAMS = 256


class Senses:
    def __init__(self, mirror: Mirror, bot: int, roster: Roster, chart: Chart, classes: Classes) -> None:
        self._mirror, self._bot, self._roster, self._chart, self._classes = (
            mirror,
            bot,
            roster,
            chart,
            classes,
        )
        self._team = int(mirror.stage.rules.profiles[bot].side)
        self._items = {name: index for index, name in enumerate(chart.item_ids)}
        self._batch: list[Line] = []
        self._scores: dict[int, float] = {}
        self._rounds = [0] * len(mirror.scenario.weapons)
        self.inventory: dict[int, str] = {}  # The server's id of each weapon that the bot has.
        self.shots: list[Line] = []  # In view in the last batch.
        self.height, self.deaths, self.held = 0.0, 0, NONE
        self.has_news = self.has_bumped = False
        self.first_tick: int | None = None  # The server's tick at which the bot's own clock began.
        self._handlers: dict[str, Callable[[Line], None]] = {
            "AIN": self._add_weapon,
            "BEG": lambda _: self._batch.clear(),
            "CWP": self._count_rounds,
            "DAM": self._feel_harm,
            "DIE": self._die,
            "END": self._end_batch,
            "HIT": self._note_hit,
            "HRN": self._hear,
            "IPK": self._pick_up,
            "JOIN": lambda player: roster.announce(player.text("Id"), player.text("Name")),
            "KIL": self._note_death,
            "LEFT": self._note_leaving,
            "TES": self._read_score,
            "WAL": self._bump,
            "WUP": self._count_rounds,
        }

    @property
    def scores(self) -> tuple[float, float]:
        """The score of the bot's team, and the best score among the other teams."""
        others = (score for team, score in self._scores.items() if team != self._team)
        return self._scores.get(self._team, 0.0), max(others, default=0.0)

    def take(self, message: Line) -> None:
        if handler := self._handlers.get(message.kind):
            handler(message)
        elif message.kind in ("SLF", "PLR", "INV", "PRJ") and len(self._batch) < _MOST_IN_A_BATCH:
            self._batch.append(message)

    def meet(self, player: Line) -> None:
        team = player.number("Team", NO_TEAM)
        if team != NO_TEAM and not player.flag("Spectator"):
            self._roster.join(player.text("Id"), player.text("Name"), int(team))

    def _end_batch(self, end: Line) -> None:
        mirror, bot = self._mirror, self._bot
        lines: dict[str, list[Line]] = {kind: [] for kind in ("SLF", "PLR", "INV", "PRJ")}
        for message in self._batch:
            lines[message.kind].append(message)
        self._batch.clear()
        if not lines["SLF"]:
            return
        self._keep_time(round(end.number("Time") * TICKS_PER_SECOND))
        self._feel(lines["SLF"][-1])
        seen = {}
        for player in lines["PLR"]:
            self.meet(player)
            if (other := self._roster.bot_of(player.text("Id"))) is not None and "Location" in player:
                seen[other] = self._pose(player, self._classes.weapon_of(player.text("Weapon")))
        mirror.look(bot, seen)
        mirror.look_at_items(bot, {self._items.get(item.text("Id"), NONE) for item in lines["INV"]})
        own, rival = self.scores
        mirror.world.bots[bot].belief.objective.lead = own - rival
        self.shots, self.has_news = lines["PRJ"], True

    def _keep_time(self, server_tick: int) -> None:
        """Count time from the first batch, since the server's level may have been running for hours.

        The clock starts on a whole think of the server's time, so that teammates think together.
        """
        if self.first_tick is None:
            self.first_tick = server_tick - server_tick % int(self._mirror.stage.rules.think_ticks)
        self._mirror.skip_to(server_tick - self.first_tick)

    def _carried(self, inventory_id: str) -> int:
        return next((weapon for weapon, name in self.inventory.items() if name == inventory_id), NONE)

    def _feel(self, me: Line) -> None:
        held = self._carried(me.text("Weapon"))
        if held != NONE:
            self._rounds[held] = int(me.number("PrimaryAmmo", 0))
        self.held, self.height = held, me.vector("Location")[2]
        self._mirror.feel(
            self._bot, self._pose(me, held), me.number("Health"), me.number("Armor", 0), self._rounds
        )

    def _pose(self, player: Line, weapon: int) -> Pose:
        across, down, _ = player.vector("Velocity") if "Velocity" in player else (0.0, 0.0, 0.0)
        per_tick = self._chart.scale * TICKS_PER_SECOND
        place, yaw = self._chart.point(player.vector("Location")), player.vector("Rotation")[1]
        return Pose(place, (across / per_tick, down / per_tick), facing_of(yaw), weapon)

    def _add_weapon(self, message: Line) -> None:
        """Add a weapon to the inventory. Its rounds are assumed to be the loadout's until the server says."""
        if (weapon := self._classes.weapon_of(message.text("Type"))) != NONE:
            self.inventory[weapon] = message.text("Id")
            self._rounds[weapon] = int(self._mirror.stage.rules.profiles[self._bot].rounds[weapon])

    def _count_rounds(self, message: Line) -> None:
        if (weapon := self._carried(message.text("Id"))) != NONE:
            self._rounds[weapon] = int(message.number("PrimaryAmmo", 0))

    def _pick_up(self, message: Line) -> None:
        if (weapon := self._classes.weapon_of(message.text("Type"))) != NONE:
            usual = self._mirror.stage.rules.weapons[weapon].pickup_rounds
            self._rounds[weapon] += int(message.number("Amount", 0) or usual)
        if message.text("Id") in self._items:
            self._mirror.miss_item(self._bot, self._items[message.text("Id")])

    def _feel_harm(self, _: Line) -> None:
        self._mirror.body(self._bot).hurt_tick = self._mirror.tick

    def _die(self, _: Line) -> None:
        self._mirror.die(self._bot)
        self.inventory.clear()
        self._rounds = [0] * len(self._rounds)
        self.deaths += 1

    def _note_hit(self, message: Line) -> None:
        if (victim := self._roster.bot_of(message.text("Id"))) is not None:
            self._mirror.note_hit(self._bot, victim, max(message.number("Damage"), 0.0))

    def _note_death(self, message: Line) -> None:
        if (fallen := self._roster.bot_of(message.text("Id"))) is not None:
            self._mirror.note_death(self._bot, fallen)

    def _note_leaving(self, message: Line) -> None:
        self._note_death(message)
        self._roster.leave(message.text("Id"))

    def _hear(self, message: Line) -> None:
        if (source := self._roster.bot_of(message.text("Source"))) is not None:
            body, (across, down) = (
                self._mirror.body(self._bot),
                facing_of(message.vector("Rotation")[1]),
            )
            distance = message.number("Distance") / self._chart.scale
            self._mirror.hear(self._bot, source, (body.x + across * distance, body.y + down * distance))

    def _read_score(self, message: Line) -> None:
        self._scores[int(message.number("Team")) % _MOST_TEAMS] = message.number("Score")

    def _bump(self, _: Line) -> None:
        self.has_bumped = True
