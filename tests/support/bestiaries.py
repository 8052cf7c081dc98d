"""A monster of our own, in the three shapes of JSON and as a stat block."""

import json

ACTIONS = {
    "Multiattack": "The wyrm makes three attacks: one with its bite and two with its claws.",
    "Bite": "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 8 (1d10 + 3) piercing "
    "damage, and the target must make a DC 13 Constitution saving throw, taking 7 (2d6) poison "
    "damage on a failed save, or half as much damage on a successful one.",
    "Claw": "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing "
    "damage.",
    "Bog Spit (Recharge 5-6)": "The wyrm coughs up the marsh. Each creature in front of it must "
    "make a DC 13 Dexterity saving throw, taking 14 (4d6) acid damage on a failed save, or half as "
    "much damage on a successful one.",
    "Sink": "The wyrm goes under the mud, and comes up wherever it likes.",
}
_TRAITS = {"Gills": "It breathes mud."}
_LEGENDARY = {"Lash (Costs 2 Actions)": "The wyrm makes a claw attack."}
_SCORES = {"strength": 16, "dexterity": 14, "constitution": 15}
_SCORES |= {"intelligence": 6, "wisdom": 10, "charisma": 11}
_MUNDANE = "bludgeoning, piercing, and slashing from nonmagical attacks"


def _listed(features, name="name", text="desc"):
    return [{name: heading, text: said} for heading, said in features.items()]


def as_5e_bits(name):
    actions = _listed(ACTIONS)
    actions[3] |= {"name": "Bog Spit", "usage": {"type": "recharge on roll", "min_value": 5}}
    return {
        "name": name,
        "hit_points": 60,
        "armor_class": [{"type": "natural", "value": 13}, {"type": "armor", "value": 15}],
        **_SCORES,
        "proficiencies": [{"value": 5, "proficiency": {"index": "saving-throw-con"}}],
        "damage_resistances": ["cold", _MUNDANE],
        "damage_immunities": ["poison"],
        "condition_immunities": [{"name": "Poisoned"}],
        "special_abilities": _listed(_TRAITS),
        "actions": actions,
        "legendary_actions": _listed(_LEGENDARY),
    }


def as_open5e(name):
    fields = {
        "name": name,
        "hit_points": 60,
        "armor_class": 15,
        **_SCORES,
        "strength_save": None,
        "constitution_save": 5,
        "damage_resistances": f"cold; {_MUNDANE}",
        "damage_immunities": "poison",
        "condition_immunities": "poisoned",
        "special_abilities_json": json.dumps(_listed(_TRAITS)),
        "actions_json": json.dumps(_listed(ACTIONS)),
        "legendary_actions_json": json.dumps(_listed(_LEGENDARY)),
    }
    return {"model": "api.monster", "fields": fields}


def as_improved_initiative(name):
    return {
        "Name": name,
        "HP": {"Value": 60},
        "AC": {"Value": 15},
        "Abilities": {ability[:3].title(): score for ability, score in _SCORES.items()},
        "Saves": [{"Name": "Con", "Modifier": 5}],
        "DamageResistances": f"cold; {_MUNDANE}".split(", "),
        "DamageImmunities": ["poison"],
        "ConditionImmunities": ["poisoned"],
        "Traits": _listed(_TRAITS, "Name", "Content"),
        "Actions": _listed(ACTIONS, "Name", "Content"),
        "LegendaryActions": _listed(_LEGENDARY, "Name", "Content"),
    }


def _lines(features):
    return "\n".join(f"{heading}. {said}" for heading, said in features.items())


SHAPES = {shape.__name__: shape for shape in (as_5e_bits, as_open5e, as_improved_initiative)}
STAT_BLOCK = f"""Fen Wyrm
Large dragon, unaligned
Armor Class 15 (natural armor)
Hit Points 60 (8d10 + 16)
Speed 30 ft., swim 40 ft.
STR DEX CON INT WIS CHA
16 (+3) 14 (+2) 15 (+2) 6 (−2) 10 (+0) 11 (+0)
Saving Throws Con +5
Damage Resistances cold; {_MUNDANE}
Damage Immunities poison
Condition Immunities poisoned
Challenge 4 (1,100 XP)
{_lines(_TRAITS)}
Actions
{_lines(ACTIONS)}
Legendary Actions
{_lines(_LEGENDARY)}
"""
