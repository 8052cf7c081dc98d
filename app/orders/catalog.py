"""The kit of each turn order. A new one is a module and a line here."""

from app.orders import initiative, picks, track
from app.orders.kit import OrderKit
from core.model.fight import Fight

KITS: dict[str, OrderKit] = {
    "picks": picks.KIT,
    "track": track.KIT,
    "initiative": initiative.KIT,
}


def kit_of(fight: Fight) -> OrderKit:
    return KITS[fight.setup.order_name]
