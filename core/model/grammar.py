"""The short forms: an attack, a power, an Ability, a condition or a trigger on one line.

A short form is read from left to right as a row of phrases. Each phrase fills in some fields, and
text that starts no phrase is refused, so no word is ever passed over. `printing` writes them.
"""

import re
from collections.abc import Iterable
from typing import Any

from core.errors import Refusal, misspelt
from core.free_text import DICE_RULE, SECRECY, SMALL_WORDS, TIME, TextSlot, check_text, is_about
from core.model.condition_names import STOCK_NAMES, STOCK_VERBS
from core.model.damage_types import ANY_TYPE, USUAL_TYPES, is_known_type, known_type, standard_type
from core.model.fields import ABILITY_NAMES
from core.model.games import GAMES
from core.model.vocabulary import USUAL_WORDS, Vocabulary
from core.names import exactly
from core.text import Quoted, fold, nearest, one_line, quoted

Fields = dict[str, Any]

_LONGEST = 400


class _Phrase:
    """Each named group of the pattern is a field. `fixed` are those that its words imply."""

    def __init__(self, start: str, rest: str = "", **fixed: object) -> None:
        """A long `rest` is slow to compile, so that waits until its `start` has been met."""
        self.start = f"(?i:{start})" if rest else ""
        self.pattern, self.fixed = rf"(?i:{start}{rest})(?![\w/])", fixed

    def match(self, text: str, at: int) -> re.Match[str] | None:
        return re.compile(self.start).match(text, at) and re.compile(self.pattern).match(text, at)


_GROUP = "(?:allies|enemies|all)"
_WHOM = "self|attacker|victim|ally|allies|enemies"
_TARGET = f"(?:the )?(?:{_WHOM})"
_EVENT = (
    "(?:(?:an )?ally )?(?:(?:is )?(?:attacked|hit|missed|damaged)|goes out)"
    "|hits|drops a foe|turn (?:starts|ends)|round starts"
)
# The parts that phrases are made of. A name or a type runs on until a keyword or a number.
_KEYWORD = (
    r"(?:area|aoe|once|free|ranged|thrown|melee|recharges?|uses|ap|heals?|temp|recovers?|clears?"
    r"|cures?|removes?|inflicts?|for|until|turns|plus|self|deals?|to.hit|d[0-9]+"
    r"|cooldown|ammo|charges|shots|range|reach|all foes"
    rf"|when|sustained|concentration|bonus action"
    rf"|per|saves? (?:ends|[0-9]+)|drains?(?= half| all)|aura (?:on )?{_GROUP}"
    rf"|(?:to|on|all) {_TARGET}|guards? (?:an )?all(?:y|ies)|asks|automatic"
    r"|(?:str|dex|con|int|wis|cha)\w*(?: save)? dc[0-9]*"
    r"|dc ?[0-9]+|half(?= ?(?:$|[,;)])| [^0-9])|then [0-9]*d?[0-9]+"
    r"|shares|spends [0-9]+|magic weapon)\b"
)
_LENGTH = (
    r"(?:(?:for )?[0-9]+ (?:turns?|rounds?|min|minute)\b|save ends|for [0-9]|turns [0-9]|until )"
)
# `poison` is also a damage type, so it inflicts nothing without the word inflict.
_VERBS = (f"{verb}s?" for verb in STOCK_VERBS if verb not in USUAL_TYPES)
_STOCK = "|".join(
    [*STOCK_NAMES, *_VERBS, *(name for game in GAMES.values() for name in game.stock)]
)
_WORD = rf"(?!{_KEYWORD})[^\W\d][\w'’/-]*+"
_WORDS = rf"(?: ?{_WORD})+"
_TYPE_WORD = rf"(?!(?:{_STOCK}) {_LENGTH}|and d?[0-9]|causes?|applies|gives?){_WORD}"
_SIGNED = r"[-+] ?[0-9]+"
# A die or a word is never given back in part, or a long line could take for ever to refuse.
_DIE = r"(?>\(*(?:[0-9]*d(?:[0-9]+|%)|[0-9]+)(?:!|[kd][hl]?[0-9]*)*\)*)"
_AMOUNT = rf"{_DIE}(?: ?[-+*/×] ?{_DIE}(?! to.hit))*+"
_TYPED_AMOUNT = rf"{_AMOUNT}(?: {_TYPE_WORD})*"
_DAMAGE = rf"{_TYPED_AMOUNT}(?:(?:,? plus| and| ?\+) ?(?![0-9]+ to.hit){_TYPED_AMOUNT})*+"
_ITS_NUMBER = r"(?: [0-9]+(?![0-9]| ?(?:uses?|ap|targets|temp)\b))?"  # of a name, as in Thug 2
_ABILITY = "|".join(sorted(ABILITY_NAMES, key=len, reverse=True))
_DC = rf"dc ?(?P<dc>[0-9]+) (?P<ability>{_ABILITY})(?: save| saving throw)?"
_UNTIL_NEXT_TURN = "until (?:the )?end of "
_FEET = r"[0-9]+[05](?:/[0-9]+)?(?: ?(?:ft\.?|feet))?"
_TEXT = _Phrase(r'"(?P<text>[^"]*)"')
_SAVE = _Phrase(r"save[:= ] *(?P<save>ends|[0-9]+)")

# The first phrase that fits is taken, so `2 uses` comes before the damage `2`.
_USAGE = (
    _TEXT,
    _Phrase(r"(?:and )?inflicts? ", rf"(?P<inflict>{_WORDS})"),
    _Phrase(rf"(?:(?:causes?|apply|applies|gives?|grants?) )?(?P<inflict>{_STOCK})(?= {_LENGTH})"),
    _Phrase(r"recharges? (?:on )?(?P<recharge>[0-9] ?- ?6)"),
    _Phrase(r"(?:per|a|each) (?P<per>round|rest)"),
    _Phrase(r"sustained|concentration", sustained=True),
    _Phrase(r"(?P<uses>[0-9]+) ?/ ?(?:day|(?:short |long )?rest)", per="rest"),
    _SAVE,
    _Phrase(r"(?:for )?(?:1|one|a) min(?:ute)?", rounds=10),
    _Phrase(rf"{_UNTIL_NEXT_TURN}(?:its|their|the target's) next turn", until="next:target"),
    _Phrase(rf"{_UNTIL_NEXT_TURN}(?:my|your) next turn", until="next"),
    _Phrase(r"(?:recharges?|cooldown) (?:in )?(?P<recharge>[0-9]+)(?: rounds?)?(?![-0-9])"),
    _Phrase(r"(?:for )?(?P<turns>[0-9]+) turns?"),
    _Phrase(r"turns (?P<turns>[0-9]+)"),
    _Phrase(r"(?:for )?(?P<rounds>[0-9]+) rounds?"),
    _Phrase(r"for (?P<for>[0-9]+(?: ?ap)?)"),
    _Phrase(r"until ", rf"(?P<until>(?:start|end|next)(?::{_WORDS}{_ITS_NUMBER})?)"),
    _Phrase(r"until (?P<until>save)"),
    _Phrase(r"shares ", rf"(?P<shares>{_WORDS})"),
    _Phrase(r"spends (?P<spends>[0-9]+)"),
    _Phrase(r"(?P<uses>[0-9]+) (?:uses?|charges|shots|ammo)(?! [0-9]+(?:$|[,)]))"),
    _Phrase(r"(?:uses|charges|shots|ammo) (?P<uses>[0-9]+)"),
    _Phrase(r"once(?: (?:a|an|per) (?:fight|encounter|battle))?", uses=1),
    _Phrase(r"(?P<ap>[0-9]+) ?ap"),
    _Phrase(r"ap (?P<ap>[0-9]+)"),
    _Phrase(r"(?:area )?(?P<area>[0-9]+) targets"),
    _Phrase(r"area|aoe", area=True),
)
_ATTACK = (
    *_USAGE,
    _Phrase(r"all (?:enemies|foes)", area=True),
    _Phrase(rf"(?P<text>range {_FEET}|[0-9]+0/[0-9]+0(?: ft\.?)?)", ranged=True),
    _Phrase(r"(?P<text>[0-9]+[- ]?(?:ft\.?|foot) (?:cone|line|radius|sphere|cube))", area=True),
    _Phrase(rf"(?P<text>reach (?:{_FEET}|5 ?ft\.?))"),
    _Phrase(r"(?P<inflict>grappled) \(?(?P<text>escape dc ?[0-9]+)"),
    _Phrase(rf"{_DC} or (?:be |become )?", rf"(?P<inflict>{_WORDS})"),
    _Phrase(rf"{_DC} or (?:take )?", rf"(?P<then>{_DAMAGE})"),
    _Phrase(_DC),
    _Phrase(rf"(?P<ability>{_ABILITY})(?: save)? dc ?(?P<dc>[0-9]+)"),
    _Phrase(r"(?:for )?half(?: on (?:a )?(?:save|success))?", half=True),
    _Phrase(r"then ", rf"(?P<then>{_DAMAGE})"),
    _Phrase(r"magic weapon", magical=True),
    _Phrase(r"drains? (?P<drain>half|all)"),
    _Phrase(r"ranged", ranged=True),
    _Phrase(r"melee", ranged=False),
    _Phrase(r"thrown", thrown=True),
    _Phrase(rf"to.hit:? (?P<bonus>{_SIGNED})"),
    _Phrase(rf"(?P<bonus>{_SIGNED})(?: to.hit)?"),
)
_POOL = _Phrase(r"(?P<pool>[0-9]+k[0-9]+(?:[-+][0-9]+)?)")
_HARM = _Phrase(r"(?:(?:deals?|dealing|does|damage|dmg|hit):? )?", rf"(?P<damage>{_DAMAGE})")
_TYPE_ALONE = _Phrase(rf"(?P<type>(?: ?{_TYPE_WORD})+)")
_POWER = (
    *_USAGE,
    _Phrase(r"(?:heals?|cures?) ", rf"(?P<heal>{_AMOUNT})(?: hp| stamina)?"),
    _Phrase(r"temp ", rf"(?P<temp>{_AMOUNT})"),
    _Phrase(rf"(?P<temp>{_AMOUNT}) temp(?: hp| stamina)?"),
    _Phrase(r"recovers? ", rf"(?P<recover>{_AMOUNT})(?! (?:uses?|ap|targets)\b)(?: armou?r)?"),
    _Phrase(r"recovers?(?: all)?(?: armou?r)?", recover="all"),
    _Phrase(
        r"(?:clear|cure|remove|cleanse|dispel|end)s? (?:all conditions|everything)", clear="all"
    ),
    _Phrase(
        r"(?:(?:clear|cure|remove|cleanse|dispel)s?|ends) ",
        rf"(?P<clear>{_WORD}(?: {_TYPE_WORD})*)",
    ),
    _Phrase(r"free|bonus action", free=True),
    _Phrase(r"self", target="self"),
    _Phrase(rf"(?:(?:to|on) (?:the |all )?|all )(?P<target>{_WHOM})"),
    _Phrase(r"when ", rf"(?P<when>{_EVENT})"),
    _Phrase(r"(?:when (?:it )?(?:dies|killed|downed|defeated)|on death)", when="goes out"),
    _Phrase(r"when kills", when="drops a foe"),
    _Phrase(r"asks", ask=True),
    _Phrase(r"automatic", ask=False),
    _Phrase(r"guards? (?:an )?all(?:y|ies)|(?<=attacked )guards?", guard=True),
    _Phrase(rf"aura (?:on )?(?P<aura>{_GROUP})"),
    _Phrase(r'says? "(?P<say>[^"]*)"'),
    _Phrase(r"strikes? (?:with )?", rf"(?P<strike>{_WORDS})"),
    _Phrase(r"summons? ", rf"(?P<count>[0-9]+) (?P<summon>{_WORDS})"),
    _Phrase(r"summons? ", rf"(?P<summon>{_WORDS})"),
    _Phrase(r"(?:deals?|damage) ", rf"(?P<damage>{_DAMAGE})"),
    _Phrase(rf"(?P<damage>(?={_AMOUNT} [^\W\d]){_DAMAGE})(?<=[a-z])"),
)

_EDGE = rf"{_SIGNED}|[0-9]+|adv\w*|dis\w*|boost|decrease|benefit|hardship"
_ATTACK_EDGE = rf"(?:an? )?(?P<attack>{_EDGE})"
_DEFENSE_EDGE = rf"(?:an? )?(?P<defense>{_EDGE})"
_AGAINST_THEM = r"(?:attackers|attacks against(?: them| it)?) (?:have|get)"
_ROLLS = r"s?(?: rolls?)?"
_EACH_ROUND = r"(?: (?:a|per|each|every) round)?"
_STATS = ("might", "agility", "will")
_MORE_TYPES = rf"(?:, (?:and )?(?:{'|'.join(USUAL_TYPES)})\b(?! \w))*"
_IS = r"[:= ] *"
_CONDITION = (
    _TEXT,
    _Phrase(rf"skip{_IS}(?P<skip>yes|no|true|false)"),
    _Phrase(
        r"(?:skips?|loses?|miss(?:es)?) (?:a |their )?turns?|(?:cannot|can'?t) act|skips?",
        skip=True,
    ),
    _Phrase(rf"move{_IS}(?P<move>yes|no|true|false)"),
    _Phrase(r"(?:cannot|can'?t) move", move=False),
    _Phrase(rf"(?P<injuries>[0-9]+) injur(?:y|ies){_EACH_ROUND}"),
    _Phrase(rf"injuries{_IS}(?P<injuries>[0-9]+)"),
    _Phrase(rf"{_AGAINST_THEM} adv\w*", defense="disadvantage"),
    _Phrase(rf"{_AGAINST_THEM} dis\w*", defense="advantage"),
    _Phrase(rf"(?={_DEFENSE_EDGE}){_ATTACK_EDGE} (?:to |on )?attacks? and defen[sc]e{_ROLLS}"),
    _Phrase(rf"{_ATTACK_EDGE} (?:(?:to |on )?attack{_ROLLS}|to hit)"),
    _Phrase(rf"attacks?{_IS}{_ATTACK_EDGE}"),
    _Phrase(rf"{_DEFENSE_EDGE} (?:to |on )?(?:defen[sc]e{_ROLLS}|ac)"),
    _Phrase(rf"(?:defen[sc]e|ac){_IS}{_DEFENSE_EDGE}"),
    _Phrase(rf"deals?{_IS}(?P<deals>{_SIGNED}|[0-9]+$|[0-9]+(?=,))(?: damage)?"),
    _Phrase(rf"(?P<deals>{_SIGNED}) (?:(?:to )?damage dealt|to damage)"),
    _Phrase(r"(?P<reactions>[0-9]+) benefits? to reactions"),
    _Phrase(r"(?P<hardships>[0-9]+) hardships? to reactions"),
    _Phrase(rf"reactions{_IS}(?P<reactions>[-+]?[0-9]+)"),
    _Phrase(r"(?P<base_defense>[-+]?[0-9]+) (?:to )?base defen[sc]e"),
    _Phrase(rf"base.defen[sc]e{_IS}(?P<base_defense>[-+]?[0-9]+)"),
    _Phrase(r"(?P<armor>\+?[0-9]+) (?:to )?armou?r"),
    _Phrase(rf"armou?r{_IS}\[(?P<armor>[^\]]*)\]"),
    _Phrase(rf"armou?r{_IS}", rf"(?P<armor>[0-9]+ (?:vs\.?|against) {_WORDS})"),
    *(_Phrase(rf"{stat}{_IS}(?P<{stat}>[-+]?[0-9]+)") for stat in _STATS),
    *(_Phrase(rf"(?P<{stat}>[-+][0-9]+) (?:to )?{stat}") for stat in _STATS),
    *(_Phrase(rf"{field}?{_IS}\[(?P<{field}>[^\]]*)\]") for field in ("attacks", "powers")),
    _SAVE,
    _Phrase(rf"armou?r{_IS}(?P<armor>\+?[0-9]+)"),
    _Phrase(rf"heals?{_IS}", rf"(?P<heal>{_AMOUNT}){_EACH_ROUND}"),
    _Phrase(rf"(?P<heal>{_AMOUNT}) heal(?:ing)?{_EACH_ROUND}"),
    _Phrase(rf"resists?{_IS}", rf"(?P<resist>{_WORDS}{_MORE_TYPES})"),
    _Phrase(rf"immune(?: to)?{_IS}", rf"(?P<immune>{_WORDS}{_MORE_TYPES})"),
    _Phrase(rf'text{_IS}(?P<text>[^",;]+)'),
    _Phrase(rf"type{_IS}", rf"(?P<type>{_WORDS})"),
    _Phrase(rf"(?:takes |damage{_IS})", rf"(?P<damage>[-+]?{_DAMAGE})"),
    _Phrase(rf"(?P<damage>[-+]?(?={_AMOUNT} [^\W\d]){_DAMAGE}){_EACH_ROUND}"),
)

_EXAMPLES = {
    _ATTACK: "Fangs +5 1d6+2 piercing ranged inflict poisoned for 3 rounds recharge 2",
    _POWER: "Mend heal 1d6+2 3 uses', 'Purge clear poisoned' or 'Ward inflict shielded for 1 round",
    _CONDITION: "2 fire damage, heal 1, skip, armor 4, attack -2, deals +2, resist cold",
}
_PLAIN = str.maketrans("−–—“”", '---""')
_SEPARATORS = " ,;()"
_STARTS_A_NUMBER = re.compile(r'[("]|[-+] ?[0-9]|[0-9]|[dD][0-9%]')
# Stat blocks give these, and the games have no use for them. They must not pass for a name.
_REMARK = re.compile(r"(?i)(?:range|dc|crit|save|recharge) [0-9]|[x×][0-9]")
_DOINGS = (
    *("heal", "temp", "recover", "clear", "inflict", "text"),
    *("damage", "strike", "summon", "say", "guard"),
)
_TIMING = ("for", "rounds", "turns", "until")
ROLL_TO_HIT = re.compile(r"(?i)(?<!deals )(?<![-+\w])(?:1?d20( ?[-+] ?[0-9]+)?|[0-9]+d10k[0-9]+)\b")
_COUNTED = re.compile(r"[2-9]x? ")
_NAME = TextSlot(
    "the name",
    (SECRECY, TIME, DICE_RULE, _WHOM, "foes?|aura|legendary|reaction"),
    "write the name in capitals, and what it does in lower case, as in 'Dread aura enemies'",
    allows_capitals=True,
)


def _tidied(text: str) -> str:
    if len(re.sub('"[^"]{0,5000}"', '""', text, count=1)) > _LONGEST:
        raise Refusal(f"the limit for a short form is {_LONGEST} characters")
    # Dashes are signs only before a digit, so that those in a name or a text stay as they are.
    return re.sub(
        r"[“”]|[−–—](?= ?[0-9])", lambda found: found[0].translate(_PLAIN), one_line(text)
    )


def _first_match(phrases: Iterable[_Phrase], text: str, at: int) -> tuple[Fields, int] | None:
    for phrase in phrases:
        if found := phrase.match(text, at):
            return {**found.groupdict(), **phrase.fixed}, found.end()
    return None


def _balanced(amount: str) -> str:
    """The reader skips opening parentheses, and an amount takes in the closing ones after it."""
    while amount.count(")") > amount.count("("):
        shorter = re.sub(r"\)(?! ?[-+*/×])(?=[^)]*$)", "", amount)
        amount = f"({amount}" if shorter == amount else shorter
    return amount


def _read(text: str, phrases: tuple[_Phrase, ...]) -> Fields:
    fields: Fields = {}
    at = 0
    while at < len(text):
        if text[at] in _SEPARATORS or text[at:] == ".":
            at += 1
            continue
        choices = phrases
        if phrases is _ATTACK:  # 5k3 is what is rolled to hit only when it comes first
            may_be_a_pool = not fields.keys() & {"pool", "bonus", "damage"}
            choices = (*phrases, *[_POOL] * may_be_a_pool, _HARM, _TYPE_ALONE)
        if not (found := _first_match(choices, text, at)):
            raise _not_understood(text[at:], phrases)
        new, end = found
        if twice := new.keys() & fields.keys():
            stray = text[at:end].strip(_SEPARATORS)
            problem = f"{quoted(stray, 60)} gives the {min(twice)} a second time"
            raise Refusal(f"{problem}; write it as in '{_EXAMPLES[phrases]}'", word=stray)
        for field in new.keys() & {"damage", "heal", "temp", "recover"}:
            new[field] = _balanced(new[field])
        fields |= new
        at = end
    return fields


def _not_understood(rest: str, phrases: tuple[_Phrase, ...]) -> Refusal:
    stray = re.split(r"[,;)]", rest)[0].strip()
    problem = f"{quoted(stray, 60)} is not understood"
    example_words = re.findall("[a-z]{4,}", _EXAMPLES[phrases])
    first = stray.partition(" ")[0]
    is_alone = not re.search(" [a-z]", stray)  # or else to mend one word could change its sense
    if is_alone and first not in example_words and (meant := nearest(first, example_words, 0.8)):
        return misspelt(problem, first, meant)
    advice = f"write it as in '{_EXAMPLES[phrases]}', and put any other words in quotes"
    # Quotes would make a rule such as `+ poison` mere text, so that is left for the GM to choose.
    return Refusal(f"{problem}; {advice}", word=stray)


def _starts_the_details(text: str, at: int, phrases: tuple[_Phrase, ...]) -> bool:
    """A capital keeps a word in the name, as in `Mass Heal heal 2d6`."""
    if _STARTS_A_NUMBER.match(text, at):
        return True
    if text[at].isupper() and not re.match(
        "(?i)(?:ranged|thrown|melee)(?:$|,)|dc ?[0-9]", text[at:]
    ):
        return False
    if phrases is _ATTACK and _HARM.match(text, at):  # as in `Axe deals 3`
        return True
    return bool(_first_match(phrases, text, at) or _REMARK.match(text, at))


def _name_and_details(text: str, phrases: tuple[_Phrase, ...]) -> tuple[str, str]:
    if whole := re.fullmatch(r'"([^"]+)"(.*)', text):
        return Quoted(whole[1]), whole[2]
    for gap in re.finditer(r" |(?<=[^\W\d]{2})(?=\+[0-9]+ [0-9d]|\()", text):
        if _starts_the_details(text, gap.end(), phrases):
            return text[: gap.start()].strip(" ,:"), text[gap.end() :]
    return text, ""


def is_plain_name(name: str, *, has_details: bool) -> bool:
    """Whether it is read as a name without quotes, even after a comma."""
    return (
        all(_name_and_details(name, phrases) == (name, "") for phrases in (_ATTACK, _POWER))
        and not any(_carries_on(name, phrases, USUAL_WORDS) for phrases in (_ATTACK, _POWER))
        and (has_details or name == name.title())
        and not (re.search("[,;:]", name) or _COUNTED.match(name))
        and not any(is_about("|".join(_NAME.topics), word) for word in name.split())
    )


def _check_name_and_length(name: str, fields: Fields, text: str, words: Vocabulary) -> None:
    if " " in name and not (isinstance(name, Quoted) or words.as_written):
        check_text(name, _NAME)
        if _COUNTED.match(name):
            advice = "give it once and list it under 'multiattack', or put the name in quotes"
            raise Refusal(f"all of {quoted(name)} would be the name; {advice}", word=name)
    if not fields.keys() & {"inflict", "summon"} and fields.keys() & set(_TIMING):
        raise Refusal(
            f"{quoted(text, 80)} says how long, but not of what; put inflict before the condition, "
            "as in 'inflict dazed 1 turn'"
        )
    length = fields.get("for", "")
    if length.isdigit() and words.order == "track" and not words.as_written:
        raise Refusal(
            f"on the track, 'for {length}' has no unit: {length} rounds, or {length} AP?",
            word=f"for {length}",
            instead=f"for {length} rounds",
        )


_POOL_AND_NUMBER = r"\(?(([0-9]+k[0-9]+)(?: ([-+]) ?|(\+)(?=[0-9]+\)?$))([0-9]+))\b"
_SIGN_AFTER_DAMAGE = r'(?i)^[^-+"]*\b[0-9dk]*[0-9](?: [a-z]+)* (([-+])([0-9]+))(?![0-9d]| [a-z])'
_AP_BETWEEN_NUMBERS = r"(?i)^\(?\S+ (([0-9]+) ap ([0-9]+))(?![0-9dk]| [0-9])"


def _check_each_number_has_one_reading(text: str, details: str) -> None:
    if loose := re.match(_POOL_AND_NUMBER, details):
        word, pool, sign, number = filter(None, loose.groups())
        advice = f"write {pool} {number} for damage, or {pool}{sign}{number} and then the damage"
    elif loose := re.search(_SIGN_AFTER_DAMAGE, details):
        word, sign, number = loose.groups()
        advice = f"put the bonus first; or if {word} is damage, write {sign} {number}"
    elif loose := re.search(_AP_BETWEEN_NUMBERS, details):
        word, first, second = loose.groups()
        advice = f"write '{first} damage, {second} AP', or '{second} damage, {first} AP'"
    elif loose := re.search(r'(?i)^[^"]*\b(range [0-4])\b', details):
        word, advice = loose[1], "write ranged; each attack takes its own range="
    elif loose := re.match(r"(?i)\(?(x[0-9])\b", details):
        word, advice = loose[1], "give it once, and list it under 'multiattack'"
    else:
        return
    raise Refusal(f"in {quoted(text)}, {advice}", word=word)


def _with_its_save(fields: Fields) -> Fields:
    """Beside a DC, `save ends` repeats that save. With no roll to hit, all damage is the save's."""
    if "ability" not in fields:
        return fields
    if "save" in fields:
        if fields["save"].lower() != "ends":
            raise Refusal("it has a DC, so write 'save ends' with no number", word=fields["save"])
        fields = {"until": "save", **fields}
    if "then" in fields and not fields.keys() & {"bonus", "damage"}:
        fields["damage"] = fields.pop("then")
    fields["save"] = fields.pop("ability")
    return fields


def attack_fields(text: str, words: Vocabulary) -> Fields:
    """`Hatchet +5 to hit, 1d6 + 1 slashing`. A name by itself gives no other field."""
    text = _tidied(text)
    name, details = _name_and_details(text, _ATTACK)
    # A stat block gives the average before the dice, as in `+5 4 (1d6+1)`.
    details = re.sub(r'^([^"]*?[-+][0-9]+\b[^"]*?) [0-9]+ ?(?=\([0-9]*d[0-9])', r"\1 ", details)
    if not words.as_written:
        _check_each_number_has_one_reading(text, details)
    try:
        fields = _read(details, _ATTACK)
    except Refusal:
        # In `Axe +1 (+5 3)` and `Mk 2 (3)`, the first number can only be part of the name.
        if not (numbered := re.fullmatch(r"([-+]?[0-9]+) (\(.*\))", details)):
            raise
        name, fields = f"{name} {numbered[1]}", _read(numbered[2], _ATTACK)
    fields = _with_its_save(fields)
    _check_name_and_length(name, fields, text, words)
    to_hit = ROLL_TO_HIT.search(details.partition('"')[0])
    if to_hit and not (fields.keys() & {"bonus", "pool", "dc"} or words.as_written):
        problem = f"{quoted(to_hit[0])} could be the roll to hit, or damage after the word deals"
        meant = to_hit[0].replace("d10", "") if "k" in to_hit[0] else to_hit[1] or "+0"
        raise misspelt(problem, to_hit[0], meant)
    is_bare = not (fields.keys() & {"bonus", "pool"} or "deals" in details or words.as_written)
    if is_bare and words.rolls_pools and re.fullmatch("[2-9]d10", fields.get("damage", "")):
        advice = "write a pool with the dice that it keeps, as in 5k3, and damage after deals"
        raise Refusal(f"{fields['damage']} could be either; {advice}", word=fields["damage"])
    last_word = str(fields.get("type") or fields.get("damage")).rpartition(" ")[2]
    conditions = (*STOCK_NAMES, *words.conditions)
    stock = STOCK_VERBS.get(last_word.lower().removesuffix("s")) or exactly(last_word, conditions)
    if stock and not (is_known_type(last_word.lower(), words) or words.as_written):
        raise misspelt(f"{quoted(last_word)} is no damage type", last_word, f"inflict {stock}")
    if "type" in fields:
        fields["type"] = known_type(fields["type"], words)
    return {"name": name, **fields}


def power_fields(text: str, words: Vocabulary) -> Fields:
    """`Mend heal 1d6+2 3 uses`. A name by itself is a power that only takes the Action."""
    text = _tidied(text)
    name, details = _name_and_details(text, _POWER)
    if re.match(_DIE, details) and not _first_match(_POWER, details.lstrip("("), 0):
        details = f"{name.split()[-1]} {details}"  # as in `Heal 1d6`
    fields = _read(details, _POWER)
    _check_name_and_length(name, fields, text, words)
    does_nothing = not fields.keys() & set(_DOINGS)
    is_set_apart = isinstance(name, Quoted) or details.startswith("(") or words.as_written
    if does_nothing and not is_set_apart:
        # `Purify wipe all` was hardly meant as a name.
        for word in name.split()[1:]:
            if word[0].islower() and word not in (*SMALL_WORDS, "and", "or"):
                raise Refusal(
                    f"{quoted(word)} is not understood; write it as in '{_EXAMPLES[_POWER]}', "
                    "or give a name capitals",
                    word=word,
                    instead=word.capitalize(),
                )
    return {"name": name, **fields}


def ability_fields(text: str, words: Vocabulary) -> Fields:
    """`Sixth Sense 1 any`"""
    found = re.fullmatch(
        r"(?i)(.*?\S)(?: \(?|\()\+?([0-9]+)(?: ranks?)?,?(?: vs\.?| against)?(?: ([^()0-9]+))?\)?",
        _tidied(text),
    )
    if not found:
        raise Refusal(f"give the ranks of {quoted(text)}, as in 'Acrobatics (2)'")
    name, ranks, against = found.groups()
    if against and fold(against) not in (ANY_TYPE, "all"):
        against = known_type(against, words)
    return {"name": name, "ranks": ranks, "against": against}


def condition_fields(text: str) -> Fields:
    """`2 fire damage, attack -2, skip, "Sees nothing"`"""
    fields = _read(_tidied(text), _CONDITION)
    if "hardships" in fields:
        fields["reactions"] = f"-{fields.pop('hardships')}"
    if "damage" in fields:
        fields["damage"] = re.sub(f"(?i){_EACH_ROUND}$", "", fields["damage"])
    return fields


def _carries_on(piece: str, phrases: tuple[_Phrase, ...], words: Vocabulary) -> bool:
    """Whether the comma before it fell inside one attack or power, and not between two."""
    piece = _tidied(piece)
    if named := re.match(r"[0-9]+ ([A-Z]\w*)", piece):  # as in `knife, 12 Gauge +3 4`
        is_a_type = is_known_type(standard_type(named[1]), words)
        return is_a_type or _first_match(phrases, piece, 0) is not None
    if piece.startswith('"'):
        return re.fullmatch(r'"[^"]*"', piece) is not None
    # A type, even with a number after it as in `poison 2`, is no attack of its own.
    word = re.sub(r"^([a-z]+) [0-9d]+$", r"\1", piece)
    if phrases is _ATTACK and len(piece) < 40 and is_known_type(standard_type(word), words):
        return True
    if (found := _first_match(_USAGE, piece, 0)) and found[1] == len(piece):  # even as `AP 2`
        return True
    leads_in = re.match(r"(?:deals?|dealing|does|damage|dmg|[Hh]it:|plus|and) ", piece)
    return bool(leads_in or _REMARK.match(piece)) or _starts_the_details(piece, 0, phrases)


def whole_items(items: list[Any], words: Vocabulary, *, powers: bool) -> list[Any]:
    """The list of attacks or of powers, with the pieces that commas split off put back."""
    whole: list[Any] = []
    for item in items:
        follows_text = whole and isinstance(whole[-1], str) and isinstance(item, str)
        if follows_text and _carries_on(item, _POWER if powers else _ATTACK, words):
            whole[-1] = f"{whole[-1]}, {item}"
        else:
            whole.append(item)
    return whole


_AT = re.compile(r"(?i)(?:(?:at|in|on) )?((?:round|ap) ?[0-9]+|[0-9]+ ?ap)|at ([0-9]+)")
_WOUNDS = re.compile(r"(?i)(?:when )?(.+) (?:at|has) ([0-9]+) wounds?")
_STAMINA = re.compile(
    r"(?i)(?:when )?(.+?)(?: is| are| drops?| falls?)? (at or below|at|to|below|under) "
    r"([0-9]{1,10}|half|50%)(?: stamina| hp)?(?: or less)?"
)
_BLOODIED = re.compile(r"(?i)(?:when )?(.+?)(?: is| are)? bloodied")
_OUT = re.compile(
    r"(?i)(?:when )?(.+?)(?: is| are)? (?:out|down|defeated|dead|killed|dies|falls|drops)"
)
_SIDE_WINS = re.compile(r"(?i)(?:the )?(?!(?:say|win|note|remind|forget) )(\S+) wins?")
RUNS_ON = re.compile(
    r"(?:,| and| then) (win \w+$|(?:damage|heal|set|add|arrive|condition|recover|reveal|remove) .+)"
)
"""A banner that seems to go on into a command."""
_RESULT = re.compile(r'(?:"[^"]*"|[^;])+')
_TRIGGERS = (
    "write it as in 'at 3: say Sirens', 'Vex at half: set vex tier=4' or 'Vex out: win heroes'"
)


def cause_fields(text: str) -> Fields:
    text = _tidied(text)
    if repeats := re.fullmatch(r"(?i)(?:(.+?),? )?every ([0-9]+(?: rounds?)?|round)", text):
        return (cause_fields(repeats[1]) if repeats[1] else {}) | {"every": repeats[2]}
    if found := _AT.fullmatch(text):
        return {"at": found[1] or found[2]}
    if found := _WOUNDS.fullmatch(text):
        return {"who": found[1], "wounds": found[2]}
    if found := _STAMINA.fullmatch(text):
        is_below = found[2].lower() in ("below", "under") and found[3].isdigit()
        return {"who": found[1], "stamina": str(int(found[3]) - 1) if is_below else found[3]}
    if found := re.fullmatch(
        r"(?i)(?:when )?(.+?)(?: is| are| has| have)? (fled|flees?|rescued)", text
    ):
        return {"rescued" if found[2].lower() == "rescued" else "fled": found[1]}
    if found := _BLOODIED.fullmatch(text):
        return {"who": found[1], "stamina": "half"}
    if found := _OUT.fullmatch(text):
        return {"out": found[1]}
    raise Refusal(f"{quoted(text)} is no cause; {_TRIGGERS}", word=text)


def split_results(text: str) -> list[str]:
    return [part.strip() for part in _RESULT.findall(text) if part.strip()]


def trigger_fields(text: str) -> Fields:
    """`Vex at 20: say The mask cracks; set vex tier=4`"""
    cause, colon, results = text.partition(":")
    if not colon:
        raise Refusal(f"a colon goes between the cause and what happens; {_TRIGGERS}")
    fields: Fields = cause_fields(cause) | {"do": []}
    for result in split_results(results):
        if won := _SIDE_WINS.fullmatch(result):
            result = f"win {won[1]}"
        verb, _, rest = result.partition(" ")
        verb = verb.lower().removesuffix(":")
        if verb not in ("say", "win"):
            fields["do"].append(result)
        elif verb in fields:
            raise Refusal(f"{verb} is given twice")
        elif verb == "say" and not rest.strip().startswith('"') and (more := RUNS_ON.search(rest)):
            problem = (
                f"{quoted(more[0].strip())} would only be said, unless a semicolon is before it"
            )
            raise misspelt(problem, more[0].strip(), f"; {more[1]}")
        else:
            fields[verb] = rest.strip().removeprefix('"').removesuffix('"')
    return fields
