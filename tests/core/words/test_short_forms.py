"""The short forms: as a GM would first type them, and as Scuffle prints them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.model.effects import STOCK, Effects
from core.model.printing import attack_text, effects_text, field_text, power_text, trigger_text
from core.model.sheet import Entry
from core.model.triggers import Trigger
from core.model.usable import Attack, Power
from core.model.vocabulary import Vocabulary
from core.text import Quoted, fold
from core.words.effects import effects_summary


def read(model, written):
    return model.model_validate(written).model_dump(exclude_defaults=True)


@pytest.mark.parametrize(
    ("text", "name", "fields"),
    [
        ("Zap stun 1 turn", "Zap", {"inflict": "stunned", "turns": 1}),
        ("Zap stunned for 2", "Zap", {"inflict": "stunned", "for": 2}),
        ("Curse causes burning for 2 rounds", "Curse", {"inflict": "burning", "rounds": 2}),
        ("Salts cure stun", "Salts", {"clear": ("stunned",)}),
        ("Cleanse cure poisoned", "Cleanse", {"clear": ("poisoned",)}),
        ("Antidote cures poisoned 2 uses", "Antidote", {"clear": ("poisoned",), "uses": 2}),
        ("Purify remove all", "Purify", {"clear": ("all",)}),
        ("Purify removes all conditions", "Purify", {"clear": ("all",)}),
        ("Glow 5 temp stamina once per fight", "Glow", {"temp": "5", "uses": 1}),
        ("Balm cures 1d6", "Balm", {"heal": "1d6"}),
        ("Quick cure heal 3", "Quick cure", {"heal": "3"}),
        ("Energy shield temp 5", "Energy shield", {"temp": "5"}),
        ("Cloak of Night 2 uses", "Cloak of Night", {"uses": 2}),
        ("Smoke bomb (2 uses)", "Smoke bomb", {"uses": 2}),
    ],
)
def test_a_power_takes_plain_synonyms(text, name, fields):
    assert read(Power, text) == {"name": name, **fields}
    power = Power.model_validate(text)
    assert Power.model_validate(power_text(power)) == power


@pytest.mark.parametrize(
    "text", ["Purify wipe all", "Zap stuns", "Cure poisoned", "Zap dazes once"]
)
def test_words_that_would_only_become_a_name_are_refused(text):
    with pytest.raises(ValueError, match=f"'{text.split()[1]}' is not understood"):
        Power.model_validate(text)


@pytest.mark.parametrize(
    ("model", "text"),
    [
        (Power, "Zap daze 1 turn"),
        (Attack, "Ray +5 2d6 daze 1 turn"),
        (Attack, "Ray +5 2 daze for 2"),
    ],
)
def test_a_length_with_no_condition_says_so(model, text):
    with pytest.raises(ValueError, match="how long, but not of what"):
        model.model_validate(text)


def test_an_attack_cannot_heal():
    with pytest.raises(ValueError, match="'heal 3' is not understood"):
        Attack.model_validate("Drain +4 1d6 heal 3")


def test_an_attack_takes_a_verb_and_a_length_in_rounds():
    blast = read(Attack, "Mind Blast +5 2d6 psychic stun 1 turn")
    assert blast == read(Attack, "Mind Blast +5 2d6 psychic inflict stunned 1 turn")
    fangs = Attack.model_validate("Fangs +5 3 inflict poisoned for 3 rounds")
    assert (fangs.rounds, fangs.length) == (3, None)
    assert Attack.model_validate(attack_text(fangs)) == fangs
    fields = {"name": "Fangs", "bonus": 5, "damage": 3, "inflict": "poisoned", "for": "3 rounds"}
    assert Attack.model_validate(fields) == fangs


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("-2 to attack", {"attack": -2}),
        ("+ 2 attack and defense", {"attack": 2, "defense": 2}),
        ("skip, text Hears things", {"skip": True, "text": "Hears things"}),
        ("-1 to hit", {"attack": -1}),
        ("disadvantage on attacks", {"attack": "disadvantage"}),
        ("-2 to attack and defense rolls", {"attack": -2, "defense": -2}),
        ("1d6 fire", {"damage": "1d6", "type": "fire"}),
        ("takes 2 damage each round", {"damage": "2"}),
        ("skip turn", {"skip": True}),
        ("loses a turn", {"skip": True}),
        ("deals +2", {"deals": 2}),
        ("-2 to damage", {"deals": -2}),
    ],
)
def test_what_a_condition_does_in_plain_words(text, fields):
    assert read(Effects, text) == fields


EVERY_FIELD = Effects(
    heal="1d4", resist="cold", immune="fire", deals=-1, base_defense=2, reactions=-1, attack="boost"
)


@pytest.mark.parametrize("effects", [*STOCK.values(), EVERY_FIELD])
def test_scuffles_own_wording_of_a_condition_reads_back(effects):
    effects = effects.but(text=None)
    assert Effects.model_validate(effects_summary(effects)) == effects
    assert Effects.model_validate(effects_text(effects)) == effects


@pytest.mark.parametrize(
    "written", ["+2 damage", "damage -2", "+1d4 fire damage", {"damage": "+2"}]
)
def test_signed_damage_is_refused_with_both_meanings(written):
    with pytest.raises(ValueError, match=r"has a sign.*deals.*each round"):
        Effects.model_validate(written)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("at 6: say Boom; villains win", {"at": 6, "say": "Boom", "win": "villains"}),
        ("at 6: say villains win", {"at": 6, "say": "villains win"}),
        ("Queen at half: say Rage", {"who": "Queen", "stamina": "half", "say": "Rage"}),
        ("Queen dies: heroes win", {"out": "Queen", "win": "heroes"}),
        ("Queen below 20: say Rage", {"who": "Queen", "stamina": 19, "say": "Rage"}),
        ("Queen drops to 20 or less: say Rage", {"who": "Queen", "stamina": 20, "say": "Rage"}),
    ],
)
def test_a_trigger_in_plain_words(text, fields):
    assert read(Trigger, text) == fields


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


ONE_OF = st.sampled_from
NUMBERS, SIGNED = st.integers(1, 5), st.integers(-9, 9)
AMOUNTS = ONE_OF(["0", "3", "d6", "2d6+1", "1d8-1", "4d6kh3", "(d8-1)*2", "2d10!", "3d6/2"])
TYPES = ONE_OF(["physical", "fire", "poison", "force", "psychic", "red sun"])
CONDITIONS = ONE_OF(["stunned", "force field", "dazed", "marked by fate"])
NAME_WORDS = [
    "Fire",
    "bolt",
    "of",
    "Heal",
    "heal",
    "12",
    "+1",
    "Mk",
    "area",
    "Zoë’s",
    "d6",
    "Ranged",
    "(old)",
    "once",
]
NAMES = st.lists(ONE_OF(NAME_WORDS), min_size=1, max_size=3).map(" ".join).map(Quoted)
TEXTS = ONE_OF(["Sparks fly", "heal 3, then run", "2 uses (really)"])
LENGTHS = ONE_OF(
    [
        {},
        {"for": 2},
        {"rounds": 3},
        {"turns": 1},
        {"until": "end:target"},
        {"until": "start:Thug 2"},
    ]
)
INFLICTING = st.just({}) | st.builds(
    lambda name, length: {"inflict": name, **length}, CONDITIONS, LENGTHS
)
USAGE = {"uses": NUMBERS, "recharge": NUMBERS, "area": ONE_OF([True, 4]), "text": TEXTS}
WORDS = Vocabulary(types=frozenset({"red sun"}), order="picks")


def usables(model, fields):
    return st.builds(
        lambda name, *parts: model.model_validate(
            {"name": name, **parts[0], **parts[1]}, context=WORDS
        ),
        NAMES,
        fields,
        INFLICTING,
    )


ATTACKS = usables(
    Attack,
    some(
        bonus=SIGNED,
        damage=AMOUNTS,
        type=TYPES,
        ranged=st.booleans(),
        thrown=st.booleans(),
        ap=NUMBERS,
        **USAGE,
    )
    | some(pool=ONE_OF(["5k3", "4k2+1"]), damage=st.just("1d8 slashing + 2 red sun"), **USAGE),
)
POWERS = usables(
    Power,
    some(
        heal=AMOUNTS,
        temp=AMOUNTS,
        recover=AMOUNTS | st.just("all"),
        clear=st.lists(CONDITIONS, unique=True) | st.just("all"),
        free=st.booleans(),
        target=st.just("self"),
        **USAGE,
    ),
)
EDGES = SIGNED | ONE_OF(["advantage", "disadvantage", "boost", "decrease"])
EFFECTS = some(
    damage=AMOUNTS,
    type=TYPES,
    heal=AMOUNTS,
    skip=st.booleans(),
    move=st.booleans(),
    injuries=NUMBERS,
    armor=NUMBERS,
    resist=st.lists(TYPES, unique=True),
    immune=st.lists(TYPES | st.just("stunned"), unique=True),
    attack=EDGES,
    defense=EDGES,
    deals=SIGNED,
    base_defense=SIGNED,
    reactions=SIGNED,
    text=TEXTS,
).map(lambda fields: Effects.model_validate(fields, context=WORDS))
TRIGGERS = st.builds(
    lambda cause, results: Trigger.model_validate({"say": "Go", **cause, **results}),
    ONE_OF(
        [
            {"at": 3},
            {"out": "Thug 2"},
            {"who": "Vex", "stamina": "half"},
            {"who": "Vex", "wounds": 2},
        ]
    ),
    some(
        say=TEXTS | st.just("one; two"),
        do=st.just(["arrive imp", "set vex tier=2"]),
        win=st.just("heroes"),
    ),
)
PRINTERS = {Attack: attack_text, Power: power_text, Effects: effects_text, Trigger: trigger_text}


@settings(max_examples=400)
@given(ATTACKS | POWERS | EFFECTS | TRIGGERS)
def test_what_is_printed_parses_back_to_the_same_value(value):
    text = PRINTERS[type(value)](value)
    assert type(value).model_validate(text, context=WORDS) == value, text


@given(st.lists(ATTACKS, max_size=3, unique_by=lambda one: fold(one.name)))
def test_a_printed_list_parses_back(attacks):
    text = field_text("attacks", tuple(attacks))
    assert not text.startswith("[")
    assert Entry.model_validate({"name": "A", "attacks": text}, context=WORDS).attacks == tuple(
        attacks
    )


@settings(max_examples=400)
@given(
    ATTACKS | POWERS | EFFECTS | TRIGGERS,
    ONE_OF(["zebra", "Twice", "x2y", "7th", "Über"]),
    st.data(),
)
def test_a_stray_word_is_refused_or_ends_up_in_a_name_or_a_text(value, stray, data):
    words = PRINTERS[type(value)](value).split(" ")
    words.insert(data.draw(st.integers(0, len(words))), stray)
    try:
        changed = type(value).model_validate(" ".join(words), context=WORDS)
    except ValueError:
        return
    seen = ("name", "text", "inflict", "clear", "until", "say", "do", "who", "out", "win")
    assert stray.lower() in str(changed.model_dump(include=set(seen))).lower(), " ".join(words)
