"""The GM's controls for the players' page."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from app.desk import Desk
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Offers, Pager
from app.drawing.layout import wrap_all
from app.players.sharing import Sharing
from core.errors import Refusal
from core.lines import Line, Span, dim, line, strong

_BESIDE_THE_CODE = 38  # cells
_MOST_NETWORKS = 9  # one for each digit
_WAITING = "The players' page is waiting"
_NOT_SHARED = "the players' page is not being shared"


def share(desk: Desk) -> None:
    """Shares this fight, unless the page is following another. Then shows the controls."""
    sharing = desk.app.sharing
    if not sharing.address or sharing.is_waiting():
        sharing.start(desk.session.journal)
        desk.warnings = [text for text in desk.warnings if not text.startswith(_WAITING)]
    tell_news(desk)
    lines = _for_the_room(desk) if sharing.lan else _for_this_laptop(desk)
    lines.insert(0, line(strong(sharing.address)))
    desk.open(Pager("The players' page", lines, _offers(desk), hang=0, whole=sharing.lan))


def why_not_stop(desk: Desk) -> str | None:
    return None if desk.app.sharing.address else _NOT_SHARED


def end(sharing: Sharing) -> None:
    if not sharing.address:
        raise Refusal(_NOT_SHARED)
    sharing.end()


def stop(desk: Desk) -> None:
    end(desk.app.sharing)
    desk.say("The players' page is closed")
    tell_news(desk)


def resume(desk: Desk) -> None:
    """Shares the page again as a fight opens. If that fails, the fight can still be played."""
    sharing, journal = desk.app.sharing, desk.session.journal
    try:
        sharing.resume(journal)
    except Refusal as refusal:
        sharing.news.append(f"The players' page could not be shared again: {refusal}")
    else:
        if sharing.is_waiting() and not sharing.shows(journal):
            key = desk.app.keymap.key("share")
            sharing.news.append(f"{_WAITING}: {key} shows this fight on it")
    tell_news(desk)
    if sharing.shows(journal) and sharing.has_left_the_room:
        items = [
            Item("k", "Keep it to this laptop", partial(_reach, desk, lan=False, quietly=True)),
            Item("l", "Open it to this network", partial(_reach, desk, lan=True)),
        ]
        text = "The players' page was open to the room, and this is not the same network."
        desk.open(Menu("Open it to the room again?", items, text))


def tell_news(desk: Desk) -> None:
    news = desk.app.sharing.news
    desk.warn(news)
    news.clear()
    desk.changed()


def _state(desk: Desk) -> list[Line]:
    sharing, lines = desk.app.sharing, []
    if not sharing.shows(desk.session.journal):
        lines.append(line(Span(f"It shows another fight: {sharing.title}.", "warn")))
    named = "named" if sharing.name_kit else "not named"
    return [*lines, line(f"The heroes' powers, gear, facts and counters are {named}.")]


def _for_this_laptop(desk: Desk) -> list[Line]:
    lines = [
        line(dim("Open it in a browser on this laptop, and put that on the TV.")),
        line(dim("It stays up when you close this.")),
        *_state(desk),
    ]
    if path := desk.app.sharing.path:
        lines.append(line(dim("For a second terminal: "), f'scuffle watch "{path}"'))
    return lines


def _for_the_room(desk: Desk) -> list[Line]:
    from app.players.address import qr_spans
    from app.players.networks import networks  # these are slow to import, and seldom wanted

    sharing = desk.app.sharing
    name = next((one.name for one in networks() if one.host == sharing.host), "this network")
    words = [line(f"Open to anyone on {name} who has this address."), (), *_state(desk)]
    beside = [(), *wrap_all(words, _BESIDE_THE_CODE, 0)]
    rows = zip_longest(qr_spans(sharing.address), beside, fillvalue=())
    return [line(code, "  ", text) for code, text in rows]


def _offers(desk: Desk) -> Offers:
    sharing, journal = desk.app.sharing, desk.session.journal

    def then_back(change: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            change()
            share(desk)

        return run

    offers: Offers = {}
    if not sharing.shows(journal):
        offers["s"] = "share this fight", then_back(partial(sharing.start, journal))
    if sharing.lan:
        offers["b"] = "QR in a browser", partial(desk.app.open_url, f"{sharing.local_address}join")
        offers["l"] = "this laptop only", partial(_reach, desk, lan=False)
        offers["a"] = "another network", partial(_choose_network, desk)
    else:
        offers["b"] = "open a browser", partial(desk.app.open_url, sharing.address)
        offers["l"] = "open it to the room, with a QR code", partial(_reach, desk, lan=True)
    switch = then_back(partial(sharing.set_name_kit, not sharing.name_kit))
    offers["g"] = "leave gear unnamed" if sharing.name_kit else "name powers and gear", switch
    offers["n"] = (
        "new address",
        partial(_confirm_new_address, desk, then_back(sharing.renew_address)),
    )
    offers["x"] = "stop sharing", partial(stop, desk)
    return offers


def _reach(desk: Desk, *, lan: bool, host: str = "", quietly: bool = False) -> None:
    desk.app.sharing.reach(lan=lan, host=host)
    if quietly:
        tell_news(desk)
    else:
        share(desk)


def _choose_network(desk: Desk) -> None:
    from app.players.networks import networks

    found = networks()[:_MOST_NETWORKS]
    if not found:
        raise Refusal("this machine is on no network")
    items = [
        Item(str(number), one.host, partial(_reach, desk, lan=True, host=one.host), one.name)
        for number, one in enumerate(found, 1)
    ]
    desk.open(Menu("Which network are the phones on?", items))


def _confirm_new_address(desk: Desk, renew: Callable[[], object]) -> None:
    items = [
        Item("k", "Keep this address", partial(share, desk)),
        Item("y", "Make a new one", renew),
    ]
    text = "Every page that is open, and every address given out so far, stops working."
    desk.open(Menu("A new address for the table", items, text))
