"""Writes the short forms that `grammar` reads, and any field's value as `set` takes it."""

import json
import re
from typing import Any

from core.dice.notation import parse_dice
from core.model.arrival_times import as_written
from core.model.damage_types import PHYSICAL, amount_text, types_named_in
from core.model.effects import Effects
from core.model.fields import looks_counted, split_commas
from core.model.games import GAMES
from core.model.grammar import is_plain_name
from core.model.sheet import BARE_KEYS, Sheet
from core.model.triggers import BELOW_HALF, RUNS_ON, Trigger
from core.model.usable import ALL, UNARMED, Ability, Attack, Power, Usable
from core.model.vocabulary import AS_WRITTEN, WEAPON_CHART, Vocabulary
from core.text import counted

# Damage such as d20, 5d10 or 5k3 would be read as the roll to hit, without the word deals.
_LIKE_A_ROLL = re.compile(r"1?d20\b|[0-9]+(d10\b|d10k|k)")


def _goes_unsaid(kind: str, name: str) -> bool:
    is_implied = types_named_in(name) or Vocabulary(games=tuple(GAMES)).type_in_the_name(name)
    return kind == PHYSICAL and not is_implied


def _usage_words(usable: Usable, on_track: bool) -> list[str]:
    words = []
    if usable.inflict:
        words.append(f"inflict {usable.inflict}")
    if usable.length:
        words.append(f"for {usable.length} AP" if on_track else f"for {usable.length}")
    if usable.rounds:
        words.append(f"for {counted(usable.rounds, 'round')}")
    if usable.turns:
        words.append(counted(usable.turns, "turn"))
    if usable.until:
        words.append(f"until {usable.until}")
    if usable.save_ends:
        words.append(f"save {usable.save}")
    if usable.sustained:
        words.append("sustained")
    if usable.area:
        words.append("area" if usable.area is True else f"{usable.area} targets")
    if usable.uses:
        words.append("once" if usable.uses == 1 else f"{usable.uses} uses")
    if usable.per != "encounter":
        words.append(f"per {usable.per}")
    if usable.shares:
        words.append(f"shares {usable.shares}")
    if usable.spends > 1:
        words.append(f"spends {usable.spends}")
    if usable.recharge_on:
        words.append(f"recharge {usable.recharge_on}-6")
    if usable.recharge:
        words.append(f"recharge {usable.recharge}")
    if usable.ap:
        could_be_a_length = usable.inflict and len(words) == 1
        words.append(f"costs {usable.ap} AP" if could_be_a_length else f"{usable.ap} AP")
    if usable.text:
        words.append(f'"{usable.text}"')
    return words


def _with_name(name: str, details: str) -> str:
    written = name if is_plain_name(name, has_details=bool(details)) else f'"{name}"'
    return f"{written} ({details})" if details else written


def power_text(power: Power, on_track: bool = False) -> str:
    words = [f"when {power.when}"] if power.when else []
    if power.ask is not None:
        words.append("asks" if power.ask else "automatic")
    if power.guard:
        words.append("guards allies")
    if power.aura:
        words.append(f"aura {power.aura}")
    if power.say:
        words.append(f'say "{power.say}"')
    amounts = power.amounts()
    if power.damage:
        amounts["damage"] = amount_text(parse_dice(power.damage), power.type or "").strip()
    words += [f"{field} {amount}" for field, amount in amounts.items()]
    if power.recover == ALL:
        words.append("recover all")
    if power.clear:
        words.append(f"clear {' and '.join(power.clear)}")
    if power.free:
        words.append("free")
    if power.target:
        words.append("self" if power.target == "self" else f"to {power.target}")
    if power.strike:
        words.append(f"strike {power.strike}")
    if power.summon:
        words.append(f"summon {power.count} {power.summon}")
    return _with_name(power.name, " ".join(words + _usage_words(power, on_track)))


def effects_text(effects: Effects) -> str:
    clauses = []
    for field, value in effects:
        if value in (None, ()) or (field == "type" and effects.damage):
            continue
        if field == "damage":
            clauses.append(f"damage {amount_text(parse_dice(value), effects.type or '')}".strip())
        elif field == "skip":
            clauses.append("skip" if value else "skip no")
        elif field == "move":
            clauses.append("move yes" if value else "cannot move")
        elif field == "deals" or (field in ("attack", "defense") and isinstance(value, int)):
            clauses.append(f"{field} {value:+}")
        elif field == "armor":
            armor = field_text(field, value)
            clauses.append(f"armor {armor}" if armor.isdecimal() else f"armor [{armor}]")
        elif field in ("attacks", "powers"):
            clauses.append(f"{field} [{field_text(field, value)}]")
        elif field == "text":
            clauses.append(f'"{value}"')
        else:
            clauses.append(f"{field} {' and '.join(value) if isinstance(value, tuple) else value}")
    return ", ".join(clauses)


def cause_words(trigger: Trigger, out: str = "out", wound: str = "wound") -> str:
    if trigger.at is not None:
        return f"at {trigger.at} every {trigger.every}" if trigger.every else f"at {trigger.at}"
    if trigger.leaving:
        return f"{trigger.subject} {trigger.leaving}"
    if trigger.out:
        return f"{trigger.out} {out}"
    if trigger.wounds:
        return f"{trigger.who} at {counted(trigger.wounds, wound)}"
    if trigger.stamina == BELOW_HALF:
        return f"{trigger.who} {BELOW_HALF}"
    return f"{trigger.who} at {trigger.stamina}"


def trigger_text(trigger: Trigger) -> str:
    results = list(trigger.do)
    if said := " ".join(trigger.say.splitlines()):
        results.insert(0, f'say "{said}"' if ";" in said or RUNS_ON.search(said) else f"say {said}")
    if trigger.win:
        results.append(f"win {trigger.win}")
    return f"{cause_words(trigger)}: {'; '.join(results)}"


def attack_text(attack: Attack, on_track: bool = False) -> str:
    chart = WEAPON_CHART.get(attack.name.lower(), {})
    if (chart or attack.name == UNARMED) and attack == Attack(name=attack.name.lower()):
        return attack.name
    details = [attack.pool or "", "" if attack.bonus is None else f"{attack.bonus:+}"]
    if attack.damage and parse_dice(attack.damage).parts:
        details.append(amount_text(parse_dice(attack.damage), PHYSICAL))
    else:
        details += [
            attack.damage or "",
            "" if _goes_unsaid(attack.type, attack.name) else attack.type,
        ]
    if attack.bonus is None and not attack.pool and _LIKE_A_ROLL.match(attack.damage or ""):
        details.insert(0, "deals")
    if attack.ranged:
        details.append("thrown" if attack.thrown else "ranged")
    elif chart.get("ranged") or "ranged" in attack.model_fields_set:
        details.append("melee")
    if attack.magical:
        details.append("magic weapon")
    if attack.dc:
        details.append(f"dc {attack.dc} {attack.save}")
    if attack.then:
        details.append(f"then {amount_text(parse_dice(attack.then), PHYSICAL)}")
    if attack.half:
        details.append("half")
    if attack.drain:
        details.append(f"drain {attack.drain}")
    details += _usage_words(attack, on_track)
    return _with_name(attack.name, " ".join(filter(None, details)) or "melee")


def _item_text(item: object, on_track: bool = False) -> str:
    if isinstance(item, Attack):
        return attack_text(item, on_track)
    if isinstance(item, Power):
        return power_text(item, on_track)
    if isinstance(item, Ability):
        against = "" if _goes_unsaid(item.against, item.name) else f" {item.against}"
        return f"{item.name} ({item.ranks}{against})"
    return str(item)


def _reads_back(item: object) -> bool:
    text = _item_text(item)
    if split_commas(text) != [text] or text.startswith(("[", "{")):
        return False
    if not isinstance(item, Attack | Power | Ability):
        return not looks_counted(text)
    try:
        return type(item).model_validate(text, context=AS_WRITTEN) == item
    except ValueError:
        return False


def field_label(field: str, sheet: Sheet) -> str:
    """Whoever has an Armor Class has hit points."""
    return "hp" if field == "stamina" and sheet.ac else field.replace("_", " ")


def field_text(field: str, value: Any, on_track: bool = False) -> str:
    if value is None:
        return ""
    if field == "arrives":
        return str(as_written(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict) and value:
        if list(value) == [BARE_KEYS.get(field)]:
            return str(value[BARE_KEYS[field]])
        if all(map(_reads_back, value)) and all(
            isinstance(item, int | str) for item in value.values()
        ):
            sign = "+" if field == "saves" else ""
            return ", ".join(f"{key}:{number:{sign}}" for key, number in value.items())
    elif not isinstance(value, tuple | dict):
        return str(value)
    elif all(map(_reads_back, value)):
        return ", ".join(_item_text(item, on_track) for item in value)
    # What the short form would garble is written as JSON, which is also YAML.
    return json.dumps(
        value, ensure_ascii=False, default=lambda item: item.model_dump(exclude_defaults=True)
    )
