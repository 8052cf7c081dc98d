"""The log's entries for pools: attacks, hits, the rolls that follow a Wound, and skills."""

from core.games.hardships.pools import (
    Exchange,
    Hit,
    PoolCheck,
    PoolResult,
    exchange_line,
    hit_text,
    pool_line,
    table_advice,
)
from core.lines import Line, Span, dim, line, strong
from core.model.events import Attacked, GameEvent, GameHit
from core.model.wounds import Harm, Levels
from core.state import state
from core.words.script_log import name_of

_HARMS = {"none": "no harm", "injury": "an Injury", "wound": "a Wound", "mortal": "a mortal Wound"}


@state
class AttackedWithPools(Attacked):
    exchange: Exchange | None = None  # the dice behind `roll` and `defense`
    in_pools: tuple[PoolCheck, PoolCheck] | None = None  # if the table rolls them

    def was_with_pools(self) -> bool:
        return self.exchange is not None

    def pool_rolls(self) -> Line:
        defense = self.defense.total if self.defense else 0
        return exchange_line(self.exchange, defense) if self.exchange else ()

    def pool_edges(self) -> str:
        return table_advice(self.in_pools) if self.in_pools else ""


@state
class Struck(GameHit):
    kind: str = "struck"
    hit: Hit
    levels: Levels | None = None  # None for someone who takes it as Stress
    harm: Harm = "none"

    def goes_on_counters(self) -> bool:
        return self.levels is not None

    def does_harm(self) -> bool:
        return self.harm != "none"

    def lines(self) -> list[Line]:
        if self.by and not self.cause:
            start = line("  ")
        else:
            start = line(name_of(self.who), f", {self.cause}: " if self.cause else " takes ")
        if (rule := self.hit.rule).blocked:
            return [line(start, f"{rule.type}, {rule.blocked}: ", strong("no harm"))]
        los = strong(f"{self.hit.los} LoS")
        return [line(start, hit_text(self.hit), " = ", los, self._verdict())]

    def _verdict(self) -> Line:
        if not self.levels:
            return ()
        if self.harm == "none":
            return line(": no harm", dim(f" (an Injury takes {self.levels.injury} LoS)"))
        reached = getattr(self.levels, self.harm)
        return line(": ", Span(_HARMS[self.harm], "bad"), dim(f" ({reached} LoS or more)"))

    def for_players(self) -> str:
        if not (self.who.hero and self.levels):
            return ""
        if self.harm == "none":
            return f"{self.who.name} is not harmed"
        where = f"({self.cause})" if self.cause else f"to the {self.hit.location}"
        return f"{self.who.name} takes {_HARMS[self.harm]} {where}"

    def json_fields(self) -> dict[str, object]:
        hit = self.hit
        damage = hit.rule.before_armor(hit.margin or 0, hit.damage.total)
        return {"damage": damage, "los": hit.los, "location": hit.location, "harm": self.harm}

    def outcome(self) -> str:
        return f"takes {_HARMS[self.harm]}" if self.levels else ""


@state
class SurvivalRolled(GameEvent):
    kind: str = "survival"
    roll: str  # Death or Falter
    needed: int
    result: PoolResult | None = None  # None while it is only due

    def lines(self) -> list[Line]:
        start = line(name_of(self.who), f": {self.roll} Roll")
        if self.result is None:
            return [line(start, Span(f" is due, and must reach {self.needed}", "warn"))]
        passes = self.result.total >= self.needed
        verdict = Span("passes", "good") if passes else Span("FAILS", "bad")
        return [line(start, " ", pool_line(self.result), f", needing {self.needed}: ", verdict)]

    def for_players(self) -> str:
        if not self.who.hero:
            return ""
        if self.result is None:
            return f"{self.who.name} must reach {self.needed} on a {self.roll} Roll"
        verdict = "passes" if self.result.total >= self.needed else "fails"
        return f"{self.who.name} {verdict} a {self.roll} Roll ({self.result.total})"


@state
class SkillRolled(GameEvent):
    kind: str = "skill"
    skill: str
    result: PoolResult
    against: int | None = None

    def lines(self) -> list[Line]:
        label = f", {self.skill}: " if self.skill else ": "
        rolled = line(name_of(self.who), label, pool_line(self.result))
        if (los := self._los()) is None:
            return [rolled]
        verdict = (
            Span(f"succeeds with {los} LoS", "good") if los >= 0 else strong(f"fails by {-los}")
        )
        return [line(rolled, f" vs {self.against}: ", verdict)]

    def for_players(self) -> str:
        """What it had to reach is the GM's to tell."""
        return f"{self.who.name} rolls {self.skill} ({self.result.total})" if self.who.hero else ""

    def json_fields(self) -> dict[str, object]:
        return {"roll": {"total": self.result.total, "los": self._los()}}

    def _los(self) -> int | None:
        return None if self.against is None else self.result.total - self.against
