"""The shapes that a monster comes in: three of JSON, and a stat block as text."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from core.errors import Refusal
from core.games.d20.monsters import Feature, Monster
from core.model.fields import ABILITY_NAMES

Json = dict[str, Any]
_LONG_NAMES = {name: short for name, short in ABILITY_NAMES.items() if name != short}


def _features(
    items: Iterable[Json] | None, name: str = "name", text: str = "desc"
) -> list[Feature]:
    return [(f"{one[name]}{_usage(one)}".strip(), one[text].strip()) for one in items or ()]


def _usage(feature: Json) -> str:
    """As a stat block writes it after the name."""
    usage = feature.get("usage") or feature.get("Usage")
    if not isinstance(usage, dict):
        return f" ({usage.strip('()')})" if usage else ""
    if usage["type"] == "recharge on roll":
        return f" (Recharge {usage['min_value']}-6)"
    if usage["type"] == "per day":
        return f" ({usage['times']}/Day)"
    return " (Recharges after a Long Rest)" if "rest" in usage["type"] else f" ({usage['type']})"


def _pairs(values: Json) -> str:
    return ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in values.items())


def _challenge(data: Json) -> str:
    return f"{data.get('challenge_rating', '')}, {data.get('size', '')} {data.get('type', '')}"


def _from_5e_bits(data: Json) -> Monster:
    bonuses = {one["proficiency"]["index"]: one["value"] for one in data.get("proficiencies", ())}
    skills = {key[6:]: f"{n:+}" for key, n in bonuses.items() if key.startswith("skill-")}
    armor = data["armor_class"]
    armors: list[Json] = [{"value": armor, "type": ""}] if isinstance(armor, int) else armor
    # They are met with their shield in hand, but with no spell up, and on their feet.
    first, *others = sorted(armors, key=lambda one: one["type"] != "armor")
    return Monster(
        data["name"],
        data["hit_points"],
        first["value"],
        {short: data[name] for name, short in _LONG_NAMES.items()},
        {key[-3:]: n for key, n in bonuses.items() if key.startswith("saving-throw")},
        resist="; ".join(data.get("damage_resistances", ())),
        immune="; ".join(data.get("damage_immunities", ())),
        vulnerable="; ".join(data.get("damage_vulnerabilities", ())),
        condition_immunities=", ".join(one["name"] for one in data.get("condition_immunities", ())),
        facts={
            "Challenge": _challenge(data),
            "other AC": ", ".join(f"{one['value']} ({one['type']})" for one in others),
            "speed": _pairs(data.get("speed", {})),
            "skills": _pairs(skills),
            "senses": _pairs(data.get("senses", {})),
        },
        traits=_features(data.get("special_abilities")),
        actions=_features(data.get("actions")),
        others=_reactions(_features(data.get("reactions"))),
        legendary=_features(data.get("legendary_actions")),
    )


def _reactions(features: list[Feature], kind: str = "Reaction") -> list[Feature]:
    return [(heading, f"{kind}: {text}") for heading, text in features]


def _from_open5e(data: Json) -> Monster:
    def unpacked(key: str) -> Any:
        return json.loads(data.get(f"{key}_json") or "null") or data.get(key)

    saves = {short: data.get(f"{name}_save") for name, short in _LONG_NAMES.items()}
    bonus_actions = _reactions(_features(unpacked("bonus_actions")), "Bonus action")
    return Monster(
        data["name"],
        data["hit_points"],
        data["armor_class"],
        {short: data[name] for name, short in _LONG_NAMES.items()},
        {ability: n for ability, n in saves.items() if n is not None},
        resist=data.get("damage_resistances") or "",
        immune=data.get("damage_immunities") or "",
        vulnerable=data.get("damage_vulnerabilities") or "",
        condition_immunities=data.get("condition_immunities") or "",
        facts={
            "Challenge": _challenge(data),
            "AC is": data.get("armor_desc") or "",
            "speed": _pairs(unpacked("speed") or {}),
            "skills": _pairs(unpacked("skills") or {}),
            "senses": data.get("senses") or "",
        },
        traits=_features(unpacked("special_abilities")),
        actions=_features(unpacked("actions")),
        others=[*bonus_actions, *_reactions(_features(unpacked("reactions")))],
        legendary=_features(unpacked("legendary_actions")),
        legendary_text=data.get("legendary_desc") or "",
    )


def _from_improved_initiative(data: Json) -> Monster:
    def features(key: str) -> list[Feature]:
        return _features(data.get(key), "Name", "Content")

    def joined(key: str) -> str:
        return ", ".join(data.get(key, ()))  # its lists are sentences that were cut at commas

    return Monster(
        data["Name"],
        data["HP"]["Value"],
        data["AC"]["Value"],
        {short: data["Abilities"][short.title()] for short in _LONG_NAMES.values()},
        {ABILITY_NAMES[one["Name"].lower()]: one["Modifier"] for one in data.get("Saves", ())},
        initiative=data.get("InitiativeModifier") or 0,
        resist=joined("DamageResistances"),
        immune=joined("DamageImmunities"),
        vulnerable=joined("DamageVulnerabilities"),
        condition_immunities=joined("ConditionImmunities"),
        facts={
            "Challenge": f"{data.get('Challenge', '')}, {data.get('Type', '')}",
            "AC is": data["AC"].get("Notes") or "",
            "speed": joined("Speed"),
            "skills": _pairs({one["Name"]: one["Modifier"] for one in data.get("Skills", ())}),
            "senses": joined("Senses"),
        },
        traits=features("Traits"),
        actions=features("Actions"),
        others=[
            *_reactions(features("BonusActions"), "Bonus action"),
            *_reactions(features("Reactions")),
        ],
        legendary=features("LegendaryActions"),
    )


def from_json(data: Any) -> Monster:
    if isinstance(data, dict) and isinstance(data.get("fields"), dict):
        data = data["fields"]
    keys = data.keys() if isinstance(data, dict) else set()
    read: Callable[[Json], Monster]
    if {"HP", "Abilities"} <= keys:
        read = _from_improved_initiative
    elif {"actions_json", "strength_save"} & keys:
        read = _from_open5e
    elif {"hit_points", "strength"} <= keys:
        read = _from_5e_bits
    else:
        raise Refusal("this is no monster in the shape of 5e-bits, Open5e or Improved Initiative")
    try:
        return read(data)
    except KeyError as missing:
        raise Refusal(f"its field {missing} is missing") from None
    except (TypeError, ValueError, AttributeError):
        raise Refusal("one of its fields does not hold what that shape has there") from None


# A stat block.

_LABELS = (
    "Armor Class|Hit Points|Speed|Saving Throws|Skills|Damage Resistances|Damage Immunities"
    "|Damage Vulnerabilities|Condition Immunities|Senses|Languages|Challenge|Proficiency Bonus"
)
_SECTION = re.compile(
    r"(?i)(traits|actions|bonus actions|reactions|legendary actions|lair actions)"
)
_HEADING = re.compile(
    r"((?:[A-Z][\w'’/-]*)(?: (?:[A-Z][\w'’/-]*|of|the|and|or|a|in|to|with)){0,5}"
    r"(?: ?\([^)]*\))?)\. (.+)"
)


def is_a_stat_block(text: str) -> bool:
    return all(
        re.search(rf"(?m)^[-*>_ ]*(?:{label})[*_:\s]{{1,9}}[0-9]", text)
        for label in ("Armor Class|AC", "Hit Points|HP")
    )


def _sections(lines: list[str]) -> tuple[dict[str, str], dict[str, list[list[str]]]]:
    """The labelled lines, and each section's features. A line that starts nothing carries on."""
    labelled: dict[str, str] = {}
    sections: dict[str, list[list[str]]] = {"traits": []}
    section, label = sections["traits"], ""
    for text in lines:
        has_ended = not section or section[-1][1].endswith((".", ":", ")"))
        is_a_choice = section and "one of the following" in section[-1][1] and "Breath" in text[:30]
        if (
            (found := re.match(rf"({_LABELS}|STR)(?:[: ]+|$)(.*)", text))
            and len(sections) == 1
            and not section
        ):
            label = found[1]
            labelled[label] = found[2]
        elif _SECTION.fullmatch(text):
            section, label = sections.setdefault(text.lower(), []), ""
        elif (found := _HEADING.fullmatch(text)) and has_ended and not is_a_choice:
            section.append([found[1], found[2]])
        elif section:
            said = section[-1][1] + ("\n" if has_ended else " ") + text
            section[-1][1] = re.sub(r"(?<=[a-z])- (?=[a-z])", "", said)  # a word cut over two lines
        elif label:
            labelled[label] += f" {text}"
        else:
            section.append(["", text])
    return labelled, sections


def from_stat_block(text: str) -> Monster:
    lines = [
        " ".join(re.sub(r"[*_#>|]|^\s*-+ ", " ", one).split())
        for one in text.replace("−", "-").splitlines()
    ]
    lines = [re.sub(r" ([.:]) ", r"\1 ", one) for one in lines if one.strip("-: ")]
    starts = [at for at, one in enumerate(lines) if one.startswith("Armor Class")]
    if not starts:
        raise Refusal("this is the 2024 layout; Scuffle reads the one that says Armor Class")
    if len(starts) != 1 or not starts[0]:
        raise Refusal("give one stat block at a time, from its name down")
    labelled, sections = _sections(lines[starts[0] :])
    speed, table = labelled.get("Speed", ""), labelled.get("STR", "")
    scores = re.findall(r"([0-9]+) ?\([-+–]? ?[0-9]+\)", table)
    if len(scores) != len(_LONG_NAMES):
        raise Refusal("it needs STR to CHA, with six scores such as 14 (+2)")

    def number(label: str) -> int:
        if not (found := re.search("[0-9]{1,9}", labelled.get(label, ""))):
            raise Refusal(f"it has no number for {label}, which comes before STR")
        return int(found[0])

    def features(name: str) -> list[Feature]:
        return [(heading, text) for heading, text in sections.get(name, ()) if heading]

    saves = re.findall(r"([A-Za-z]+) ([-+][0-9]+)", labelled.get("Saving Throws", ""))
    loose = [text for section in sections.values() for heading, text in section if not heading]
    return Monster(
        lines[0],
        number("Hit Points"),
        number("Armor Class"),
        dict(zip(_LONG_NAMES.values(), map(int, scores), strict=True)),
        {ABILITY_NAMES.get(name.lower(), name): int(n) for name, n in saves},
        resist=labelled.get("Damage Resistances", ""),
        immune=labelled.get("Damage Immunities", ""),
        vulnerable=labelled.get("Damage Vulnerabilities", ""),
        condition_immunities=labelled.get("Condition Immunities", ""),
        facts={
            "Challenge": ", ".join([labelled.get("Challenge", ""), *lines[1 : starts[0]]]),
            "AC": labelled["Armor Class"] if "(" in labelled["Armor Class"] else "",
            "speed": speed.strip(),
            **{key.lower(): labelled.get(key, "") for key in ("Skills", "Senses", "Languages")},
            "also:": " ".join(loose),
        },
        traits=features("traits"),
        actions=features("actions"),
        others=[
            feature
            for name in ("bonus actions", "reactions", "lair actions")
            for feature in _reactions(features(name), name[:-1].capitalize())
        ],
        legendary=features("legendary actions"),
        legendary_text=" ".join(loose),
    )
