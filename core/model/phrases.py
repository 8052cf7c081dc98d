"""The phrases that short forms are made of. `grammar` reads a line as a row of them."""

import re

from core.model.condition_names import STOCK_NAMES, STOCK_VERBS
from core.model.damage_types import USUAL_TYPES
from core.model.fields import ABILITY_NAMES
from core.model.games import GAMES


class Phrase:
    """Each named group of the pattern is a field. `fixed` are those that its words imply."""

    def __init__(self, start: str, rest: str = "", **fixed: object) -> None:
        """A long `rest` is slow to compile, so that waits until its `start` has been met."""
        self.start = f"(?i:{start})" if rest else ""
        self.pattern, self.fixed = rf"(?i:{start}{rest})(?![\w/])", fixed

    def match(self, text: str, at: int) -> re.Match[str] | None:
        return re.compile(self.start).match(text, at) and re.compile(self.pattern).match(text, at)


_GROUP = "(?:allies|enemies|all)"
WHOM = "self|attacker|victim|ally|allies|enemies"
_TARGET = f"(?:the )?(?:{WHOM})"
_EVENT = (
    "(?:(?:an )?ally )?(?:(?:is )?(?:attacked|hit|missed|damaged)|goes out)"
    "|hits|drops a foe|turn (?:starts|ends)|round starts"
)
# The parts that phrases are made of. A name or a type runs on until a keyword or a number.
_KEYWORD = (
    r"(?:area|aoe|once|free|ranged|thrown|melee|recharges?|uses|ap|heals?|temp|recovers?|clears?"
    r"|cures?|removes?|inflicts?|for|until|turns|plus|self|deals?|to.hit|d[0-9]+"
    r"|cooldown|ammo|charges|shots|range|reach|all foes|at will"
    rf"|when|sustained|concentration|bonus action"
    rf"|per|saves? (?:ends|[0-9]+)|drains?(?= half| all)|aura (?:on )?{_GROUP}"
    rf"|(?:to|on|all) {_TARGET}|guards? (?:an )?all(?:y|ies)|asks|automatic"
    r"|(?:str|dex|con|int|wis|cha)\w*(?: save)? dc[0-9]*"
    r"|dc ?[0-9]+|half(?= ?(?:$|[,;)])| [^0-9])|then [0-9]*d?[0-9]+"
    r"|shares|(?:spends|costs) [0-9]+|magic weapon)\b"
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
DIE = r"(?>\(*(?:[0-9]*d(?:[0-9]+|%)|[0-9]+)(?:!|[kd][hl]?[0-9]*)*\)*)"
_AMOUNT = rf"{DIE}(?: ?[-+*/×] ?{DIE}(?! to.hit))*+"
_TYPED_AMOUNT = rf"{_AMOUNT}(?: {_TYPE_WORD})*"
_DAMAGE = rf"{_TYPED_AMOUNT}(?:(?:,? plus| and| ?\+) ?(?![0-9]+ to.hit){_TYPED_AMOUNT})*+"
_ITS_NUMBER = r"(?: [0-9]+(?![0-9]| ?(?:uses?|ap|targets|temp)\b))?"  # of a name, as in Thug 2
_ABILITY = "|".join(sorted(ABILITY_NAMES, key=len, reverse=True))
_DC = rf"dc ?(?P<dc>[0-9]+) (?P<ability>{_ABILITY})(?: save| saving throw)?"
_UNTIL_NEXT_TURN = "until (?:the )?end of "
_FEET = r"[0-9]+[05](?:/[0-9]+)?(?: ?(?:ft\.?|feet))?"
_TEXT = Phrase(r'"(?P<text>[^"]*)"')
_SAVE = Phrase(r"save[:= ] *(?P<save>ends|[0-9]+)")

# The first phrase that fits is taken, so `2 uses` comes before the damage `2`.
USAGE = (
    _TEXT,
    Phrase(r"(?:and )?inflicts? ", rf"(?P<inflict>{_WORDS})"),
    Phrase(rf"(?:(?:causes?|apply|applies|gives?|grants?) )?(?P<inflict>{_STOCK})(?= {_LENGTH})"),
    Phrase(r"recharges? (?:on )?(?P<recharge>[0-9] ?- ?6)"),
    Phrase(r"(?:per|a|each) (?P<per>round|rest)"),
    Phrase(r"sustained|concentration", sustained=True),
    Phrase(r"(?P<uses>[0-9]+) ?/ ?(?:day|(?:short |long )?rest)", per="rest"),
    Phrase(r"(?P<uses>[0-9]+) ?/ ?round", per="round"),
    Phrase(r"(?P<uses>[0-9]+) ?/ ?(?:fight|encounter)"),
    _SAVE,
    Phrase(r"(?:for )?(?:1|one|a) min(?:ute)?", rounds=10),
    Phrase(rf"{_UNTIL_NEXT_TURN}(?:its|their|the target's) next turn", until="next:target"),
    Phrase(rf"{_UNTIL_NEXT_TURN}(?:my|your) next turn", until="next"),
    Phrase(r"(?:recharges?|cooldown) (?:in )?(?P<recharge>[0-9]+)(?: rounds?)?(?![-0-9])"),
    Phrase(r"(?:for )?(?P<turns>[0-9]+) turns?"),
    Phrase(r"turns (?P<turns>[0-9]+)"),
    Phrase(r"(?:for )?(?P<rounds>[0-9]+) (?:rounds?|rds?)"),
    Phrase(r"for (?P<for>[0-9]+(?: ?ap)?)"),
    Phrase(r"until ", rf"(?P<until>(?:start|end|next)(?::{_WORDS}{_ITS_NUMBER})?)"),
    Phrase(r"until (?P<until>save)"),
    Phrase(r"shares ", rf"(?P<shares>{_WORDS})"),
    Phrase(r"spends (?P<spends>[0-9]+)"),
    Phrase(r"(?P<uses>[0-9]+) (?:uses?|charges|shots|ammo)(?! [0-9]+(?:$|[,)]))"),
    Phrase(r"(?:uses|charges|shots|ammo) (?P<uses>[0-9]+)"),
    Phrase(r"once(?: (?:a|an|per) (?:fight|encounter|battle))?", uses=1),
    Phrase(r"(?:costs )?(?P<ap>[0-9]+) ?ap"),
    Phrase(r"ap (?P<ap>[0-9]+)"),
    Phrase(r"(?:area )?(?P<area>[0-9]+) targets"),
    Phrase(r"area|aoe", area=True),
    Phrase(r"at will"),
)
ATTACK = (
    *USAGE,
    Phrase(r"all (?:enemies|foes)", area=True),
    Phrase(rf"(?P<text>range {_FEET})", ranged=True),
    Phrase(r"(?P<text>[0-9]+[- ]?(?:ft\.?|foot) (?:cone|line|radius|sphere|cube))", area=True),
    Phrase(rf"(?P<text>reach (?:{_FEET}|5 ?ft\.?)|[0-9]+0/[0-9]+0(?: ft\.?)?)"),
    Phrase(r"(?P<inflict>grappled) \(?(?P<text>escape dc ?[0-9]+)"),
    Phrase(rf"{_DC} or (?:be |become )?", rf"(?P<inflict>{_WORDS})"),
    Phrase(rf"{_DC} or (?:take )?", rf"(?P<then>{_DAMAGE})"),
    Phrase(_DC),
    Phrase(rf"(?P<ability>{_ABILITY})(?: save)? dc ?(?P<dc>[0-9]+)"),
    Phrase(r"(?:for )?half(?: on (?:a )?(?:save|success))?", half=True),
    Phrase(r"then ", rf"(?P<then>{_DAMAGE})"),
    Phrase(r"magic weapon", magical=True),
    Phrase(r"drains? (?P<drain>half|all)"),
    Phrase(r"ranged", ranged=True),
    Phrase(r"melee", ranged=False),
    Phrase(r"thrown", thrown=True),
    Phrase(rf"to.hit:? (?P<bonus>{_SIGNED})"),
    Phrase(rf"(?P<bonus>{_SIGNED})(?: to.hit)?"),
)
POOL = Phrase(r"(?P<pool>[0-9]+k[0-9]+(?:[-+][0-9]+)?)")
HARM = Phrase(r"(?:(?:deals?|dealing|does|damage|dmg|hit):? )?", rf"(?P<damage>{_DAMAGE})")
TYPE_ALONE = Phrase(rf"(?P<type>(?: ?{_TYPE_WORD})+)")
POWER = (
    *USAGE,
    Phrase(r"(?:heals?|cures?) ", rf"(?P<heal>{_AMOUNT})(?: hp| stamina)?"),
    Phrase(r"temp ", rf"(?P<temp>{_AMOUNT})"),
    Phrase(rf"(?P<temp>{_AMOUNT}) temp(?: hp| stamina)?"),
    Phrase(r"recovers? ", rf"(?P<recover>{_AMOUNT})(?! (?:uses?|ap|targets)\b)(?: armou?r)?"),
    Phrase(r"recovers?(?: all)?(?: armou?r)?", recover="all"),
    Phrase(
        r"(?:clear|cure|remove|cleanse|dispel|end)s? (?:all conditions|everything)", clear="all"
    ),
    Phrase(
        r"(?:(?:clear|cure|remove|cleanse|dispel)s?|ends) ",
        rf"(?P<clear>{_WORD}(?: {_TYPE_WORD})*)",
    ),
    Phrase(r"free|bonus action", free=True),
    Phrase(r"self", target="self"),
    Phrase(rf"(?:(?:to|on) (?:the |all )?|all )(?P<target>{WHOM})"),
    Phrase(r"when ", rf"(?P<when>{_EVENT})"),
    Phrase(r"(?:when (?:it )?(?:dies|killed|downed|defeated)|on death)", when="goes out"),
    Phrase(r"when kills", when="drops a foe"),
    Phrase(r"asks", ask=True),
    Phrase(r"automatic", ask=False),
    Phrase(r"guards? (?:an )?all(?:y|ies)|(?<=attacked )guards?", guard=True),
    Phrase(rf"aura (?:on )?(?P<aura>{_GROUP})"),
    Phrase(r'says? "(?P<say>[^"]*)"'),
    Phrase(r"strikes? (?:with )?", rf"(?P<strike>{_WORDS})"),
    Phrase(r"summons? ", rf"(?P<count>[0-9]+) (?P<summon>{_WORDS})"),
    Phrase(r"summons? ", rf"(?P<summon>{_WORDS})"),
    Phrase(r"(?:deals?|damage) ", rf"(?P<damage>{_DAMAGE})"),
    Phrase(rf"(?P<damage>(?={_AMOUNT} [^\W\d]){_DAMAGE})(?<=[a-z])(?<! hp)"),
)

_EDGE = rf"{_SIGNED}|[0-9]+|adv\w*|dis\w*|boost|decrease|benefit|hardship"
_ATTACK_EDGE = rf"(?:an? )?(?P<attack>{_EDGE})"
_DEFENSE_EDGE = rf"(?:an? )?(?P<defense>{_EDGE})"
_AGAINST_THEM = r"(?:attackers|attacks against(?: them| it)?) (?:have|get)"
_ROLLS = r"s?(?: rolls?)?"
EACH_ROUND = r"(?: (?:a|per|each|every) round)?"
_STATS = ("might", "agility", "will")
_MORE_TYPES = rf"(?:, (?:and )?(?:{'|'.join(USUAL_TYPES)})\b(?! \w))*"
_IS = r"[:= ] *"
CONDITION = (
    _TEXT,
    Phrase(rf"skip{_IS}(?P<skip>yes|no|true|false)"),
    Phrase(
        r"(?:skips?|loses?|miss(?:es)?) (?:a |their )?turns?|(?:cannot|can'?t) act|skips?",
        skip=True,
    ),
    Phrase(rf"move{_IS}(?P<move>yes|no|true|false)"),
    Phrase(r"(?:cannot|can'?t) move", move=False),
    Phrase(rf"(?P<injuries>[0-9]+) injur(?:y|ies){EACH_ROUND}"),
    Phrase(rf"injuries{_IS}(?P<injuries>[0-9]+)"),
    Phrase(rf"{_AGAINST_THEM} adv\w*", defense="disadvantage"),
    Phrase(rf"{_AGAINST_THEM} dis\w*", defense="advantage"),
    Phrase(rf"(?={_DEFENSE_EDGE}){_ATTACK_EDGE} (?:to |on )?attacks? and defen[sc]e{_ROLLS}"),
    Phrase(rf"{_ATTACK_EDGE} (?:(?:to |on )?attack{_ROLLS}|to hit|atk)"),
    Phrase(rf"attacks?{_IS}{_ATTACK_EDGE}"),
    Phrase(rf"{_DEFENSE_EDGE} (?:to |on )?(?:defen[sc]e{_ROLLS}|def|ac)"),
    Phrase(rf"(?:defen[sc]e|ac){_IS}{_DEFENSE_EDGE}"),
    Phrase(rf"deals?{_IS}(?P<deals>{_SIGNED}|[0-9]+$|[0-9]+(?=,))(?: damage)?"),
    Phrase(rf"(?P<deals>{_SIGNED}) (?:(?:to )?damage dealt|to damage)"),
    Phrase(r"(?P<reactions>[0-9]+) benefits? to reactions"),
    Phrase(r"(?P<hardships>[0-9]+) hardships? to reactions"),
    Phrase(rf"reactions{_IS}(?P<reactions>[-+]?[0-9]+)"),
    Phrase(r"(?P<base_defense>[-+]?[0-9]+) (?:to )?base defen[sc]e"),
    Phrase(rf"base.defen[sc]e{_IS}(?P<base_defense>[-+]?[0-9]+)"),
    Phrase(r"(?P<armor>\+?[0-9]+) (?:to )?armou?r"),
    Phrase(rf"armou?r{_IS}\[(?P<armor>[^\]]*)\]"),
    Phrase(rf"armou?r{_IS}", rf"(?P<armor>[0-9]+ (?:vs\.?|against) {_WORDS})"),
    *(Phrase(rf"{stat}{_IS}(?P<{stat}>[-+]?[0-9]+)") for stat in _STATS),
    *(Phrase(rf"(?P<{stat}>[-+][0-9]+) (?:to )?{stat}") for stat in _STATS),
    *(Phrase(rf"{field}?{_IS}\[(?P<{field}>[^\]]*)\]") for field in ("attacks", "powers")),
    _SAVE,
    Phrase(rf"armou?r{_IS}(?P<armor>\+?[0-9]+)"),
    Phrase(rf"heals?{_IS}", rf"(?P<heal>{_AMOUNT}){EACH_ROUND}"),
    Phrase(rf"(?P<heal>{_AMOUNT}) heal(?:ing)?{EACH_ROUND}"),
    Phrase(rf"resists?{_IS}", rf"(?P<resist>{_WORDS}{_MORE_TYPES})"),
    Phrase(rf"immune(?: to)?{_IS}", rf"(?P<immune>{_WORDS}{_MORE_TYPES})"),
    Phrase(rf'text{_IS}(?P<text>[^",;]+)'),
    Phrase(rf"type{_IS}", rf"(?P<type>{_WORDS})"),
    Phrase(rf"(?:takes |damage{_IS})", rf"(?P<damage>[-+]?{_DAMAGE})"),
    Phrase(rf"(?P<damage>[-+]?(?={_AMOUNT} [^\W\d]){_DAMAGE}){EACH_ROUND}"),
)
