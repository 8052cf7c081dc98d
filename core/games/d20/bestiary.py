"""Reads a file of monsters."""

import json
from collections import Counter

from core.errors import Refusal
from core.files.importing.bestiaries import Bestiary, Monsters
from core.games.d20 import shapes
from core.games.d20.monsters import sheet_of
from core.names import find
from core.text import counted


def _share(whole: int, part: int, shown: int) -> str:
    return f"{whole} are played in full, {part} with more in their text, and {shown} are only text"


def _summary(monsters: int, tally: Counter[str]) -> str:
    actions = [tally[how] for how in ("whole", "part", "shown")]
    harmful = [tally[f"harm {how}"] for how in ("whole", "part", "shown")]
    return (
        f"{counted(monsters, 'monster')}. Of {counted(sum(actions), 'action')}, {_share(*actions)}."
        f" Of the {sum(harmful)} that deal damage, {_share(*harmful)}."
    )


def _items(text: str) -> list[object]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as fault:
        raise Refusal(
            f"line {fault.lineno}: this JSON is cut short or broken: {fault.msg}"
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("this JSON is nested too deeply, or has too long a number") from None
    if not (items := data if isinstance(data, list) else [data]):
        raise Refusal("this list holds no monster")
    return items


class FifthEdition(Bestiary):
    def recognises(self, text: str) -> bool:
        return (
            shapes.is_a_stat_block(text) or text.lstrip()[:200].replace("[", "").lstrip()[:1] == "{"
        )

    def read(self, text: str, wanted: str) -> Monsters:
        if text.lstrip()[:1] not in "[{" and shapes.is_a_stat_block(text):
            monsters = [shapes.from_stat_block(text)]
        else:
            monsters = []
            for number, item in enumerate(_items(text), 1):
                try:
                    monsters.append(shapes.from_json(item))
                except Refusal as refusal:
                    raise Refusal(f"monster {number}: {refusal}") from None
        if wanted:
            by_name = {str(one.name): one for one in monsters}
            monsters = [by_name[find(wanted, "monster", by_name)]]
        tally: Counter[str] = Counter()
        sheets = []
        for monster in monsters:
            try:
                sheets.append(sheet_of(monster, tally))
            except (TypeError, ValueError, AttributeError):
                raise Refusal(f"{monster.name}: a number or a text is neither") from None
        return Monsters("d20", sheets, _summary(len(sheets), tally))


BESTIARY = FifthEdition()
