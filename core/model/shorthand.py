"""Field values as one short line of text, the way that `set` and the forms take them."""

import json
from typing import Any

from core.model.fields import split_commas
from core.model.sheet import ANY_TYPE, PHYSICAL, UNARMED, WEAPON_CHART, Ability, Attack

_BARE_KEY = {"armor": PHYSICAL, "power_level": ANY_TYPE}


def attack_text(attack: Attack) -> str:
    chart = WEAPON_CHART.get(attack.name.lower(), {})
    if (chart or attack.name == UNARMED) and attack == Attack(name=attack.name.lower()):
        return attack.name
    details = [
        "" if attack.bonus is None else f"{attack.bonus:+}",
        attack.damage or "",
        "" if attack.type == PHYSICAL else attack.type,
        "ranged" if attack.ranged else "melee" if chart.get("ranged") else "",
    ]
    return f"{attack.name} ({' '.join(filter(None, details)) or 'melee'})"


def _item_text(item: object) -> str:
    if isinstance(item, Attack):
        return attack_text(item)
    if isinstance(item, Ability):
        against = "" if item.against == PHYSICAL else f" {item.against}"
        return f"{item.name} ({item.ranks}{against})"
    return str(item)


def _reads_back(item: object) -> bool:
    text = _item_text(item)
    if split_commas(text) != [text] or text.startswith(("[", "{")):
        return False
    try:
        return not isinstance(item, Attack | Ability) or type(item).model_validate(text) == item
    except ValueError:
        return False


def field_text(field: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        if list(value) == [_BARE_KEY.get(field)]:
            return str(value[_BARE_KEY[field]])
        if all(map(_reads_back, value)):
            return ", ".join(f"{key}:{number}" for key, number in value.items())
    elif not isinstance(value, tuple):
        return str(value)
    elif all(map(_reads_back, value)):
        return ", ".join(map(_item_text, value))
    # What the short form would garble is written as JSON, which is also YAML.
    return json.dumps(
        value, ensure_ascii=False, default=lambda item: item.model_dump(exclude_none=True)
    )
