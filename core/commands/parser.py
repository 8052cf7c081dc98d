"""From a typed line to a command and its typed arguments."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from core import limits
from core.commands.phrases import (
    check_holds_no_option,
    check_is_unbroken,
    is_part_of_a_name,
    with_dice_joined,
    with_lengths_as_options,
    with_signs_joined,
)
from core.commands.registry import Arg, Command, Kind, option
from core.commands.suggestions import around, guesses, other_lines
from core.commands.who import NAME, aliases_in
from core.commands.words import Word, in_quotes, join, split_words, unquoted
from core.dice.rolling import dice_from
from core.errors import Refusal, UnusableFile, misspelt
from core.free_text import DENIAL, SECRET_FLAG, is_about
from core.journal.store.history import History
from core.model.fields import key_of
from core.model.fight import Fight
from core.names import candidates, exactly
from core.play import Play
from core.rules.editing import MODIFIERS
from core.text import fold, nearest, printable, quoted, words_of
from core.turns.orders import turn_of

FORCE = "force"
TURN = "turn"
TURN_OPTION = option(
    TURN, NAME, "Whose whole turn it is, whatever the order says. Unlike by=, it costs as usual."
)
SHORT_FOR = {"atk": "attack", "cond": "condition", "dmg": "damage", "init": "initiative"}
_FLAG_FOR = dict.fromkeys(SECRET_FLAG.split("|"), "secret")
_FLAG_FOR |= {"advantage": "adv", "disadvantage": "dis", "disadv": "dis"}
_MOST_MENDS = 3
_MOST_NAME_WORDS = limits.NAME_LENGTH // 2


class Call(NamedTuple):
    command: Command
    arguments: dict[str, Any]
    force: bool
    force_may_be_text: bool = False  # as in `gear maya brute force`
    overruled: tuple[str, ...] = ()  # the refusals of its words that `force` set aside
    turn: int | None = None  # whose turn it is taken in, whatever the order says
    tried: tuple[tuple[Arg, Word, Any], ...] = ()  # each reading of a word, for the printer


def tidy(line: str) -> str:
    if len(line) > limits.COMMAND_LENGTH:
        raise Refusal(f"the limit for a command is {limits.COMMAND_LENGTH:,} characters")
    return printable(line.replace("\t", " ")).strip()


def _command_and_rest(line: str) -> tuple[Command, str]:
    from core.commands.catalog import COMMANDS, find_command

    name, rest = [*tidy(line).split(maxsplit=1), "", ""][:2]
    second, _, after = rest.partition(" ")
    if (both := f"{name}-{second}".lower()) in COMMANDS or both == "end-turn":
        name, rest = both.removesuffix("-turn"), after  # as in `second wind`
    return find_command(name), rest


def parse(line: str, history: History) -> Call:
    try:
        command, rest = _command_and_rest(line)
    except Refusal as unknown:
        other = _as_another_line(unknown, line, history.fight)
        raise other or _with_a_usable_command(unknown, history.fight) from None
    names_its_turn = command.name == "act" and f"{TURN}=" in rest.lower()  # so none need be running
    if not names_its_turn and (reason := command.unavailable(history)):
        raise Refusal(reason)
    try:
        return _read(command, rest, history.fight)
    except Refusal as refusal:
        other = _as_another_line(refusal, line, history.fight)
        raise other or _with_a_suggestion(refusal, command, rest, history.fight) from None


def _with_a_usable_command(unknown: Refusal, fight: Fight) -> Refusal:
    if any(fold(unknown.word) in words_of(name) for name in fight.by_name()):
        return Refusal(
            f"{quoted(unknown.word)} is a name; the command comes first", word=unknown.word
        )
    if unknown.instead and (reason := _command_and_rest(unknown.instead)[0].wrong_order(fight)):
        return Refusal(f"unknown command {quoted(unknown.word)}; {reason}", word=unknown.word)
    return unknown


def _working(line: str, fight: Fight) -> str | None:
    """The line if it works, as it is or with the one word mended that its refusal can spell."""
    if not (refusal := _refusal_of(line, fight)):
        return line
    before, word, after = around(refusal.word, line)
    mended = f"{before}{refusal.instead}{after}"
    return mended if word and refusal.instead and not _refusal_of(mended, fight) else None


def _as_another_line(refusal: Refusal, line: str, fight: Fight) -> Refusal | None:
    typed, space, rest = line.partition(" ")
    name = SHORT_FOR.get(typed, typed)
    others = (_working(one, fight) for one in other_lines(name + space + rest, fight))
    if not (meant := next(filter(None, others), None)):
        return None
    if meant.startswith(f"{name} "):
        meant = typed + meant.removeprefix(name)
    # A dialog's field holds only the end of a command, so the words that stay are left out.
    pairs = zip(split_words(line, unfinished=True), split_words(meant), strict=False)
    same = 0
    for old, new in pairs:
        same = old.start if old.start == new.start else same
        if old != new:
            break
    if line.endswith(f" {meant[same:]}"):  # by itself, it would only repeat what was typed
        same = 0
    return refusal.suggesting(line[same:], meant[same:])


def _mended(
    command: Command, rest: str, word: str, instead: str, fight: Fight
) -> tuple[str, Refusal | None]:
    """The command's words with that one replaced, and why they would still be refused."""
    before, _, after = around(word, rest)
    name = "attack" if command.name == "odds" else command.name  # only a step can be tried
    return before + instead + after, _refusal_of(f"{name} {before}{instead}{after}", fight)


def _mended_word_by_word(
    refusal: Refusal, command: Command, rest: str, fight: Fight, mends_left: int = _MOST_MENDS
) -> Iterator[str]:
    """In `attack vex 14 +2`, no one change is enough. Each must move the refusal to a new word."""
    for word, instead in guesses(refusal, command, rest, fight) if mends_left else ():
        mended, later = _mended(command, rest, word, instead, fight)
        if later is None:
            yield mended
        elif later.code == "usage" and later.word and later.word not in instead:
            yield from _mended_word_by_word(later, command, mended, fight, mends_left - 1)


def _with_a_suggestion(refusal: Refusal, command: Command, rest: str, fight: Fight) -> Refusal:
    """Each suggestion is tried first, so that none is made which would be refused in its turn."""

    def refusal_with(word: str, instead: str) -> Refusal | None:
        return _mended(command, rest, word, instead, fight)[1]

    if own := refusal.instead:
        second = refusal_with(refusal.word, own)
        # A fault elsewhere in the line does not count against it.
        if not (second and (second.word in own if second.word else second.code)):
            return refusal
        refusal = refusal.suggesting(refusal.word, None)
    working = (one for one in guesses(refusal, command, rest, fight) if not refusal_with(*one))
    if not (first := next(working, None)):
        mended = next(_mended_word_by_word(refusal, command, rest, fight), None)
        return refusal.suggesting(rest, mended) if mended else refusal
    # A bare number does not say what it is, so every option that would take it is named.
    is_a_number = first[0].removeprefix("for ").isdigit()
    others = [instead for word, instead in working if word == first[0]] if is_a_number else []
    return refusal.suggesting(*first, *others)


def parse_in(line: str, fight: Fight, *, was_checked: bool = False) -> Call:
    """For a trigger. Opening a stranger's encounter must be harmless, so it reaches no file.

    Its words were checked when it was set, so when it fires they are taken as written.
    """
    command, _ = _command_and_rest(line)
    if not command.is_step or command.not_in_triggers:
        why = command.not_in_triggers or "a trigger may only change the fight"
        raise Refusal(f"{command.name} is not allowed here: {why}")
    if reason := command.wrong_order(fight):
        raise Refusal(reason)
    call = _read(*_command_and_rest(with_idle_force_as_text(line, fight)), fight, was_checked)
    if call.turn is not None:
        raise Refusal(f"{TURN}= is not allowed here; a trigger acts with by=")
    return call


def run_call(play: Play, call: Call) -> None:
    for rule in call.overruled:
        play.break_rule(rule)
    call.command.run(play, **call.arguments)


def with_idle_force_as_text(line: str, fight: Fight) -> str:
    """A last `force` that overrules nothing is a word, as in `add Life Force`. It gets quotes."""
    start, _, last = line.rpartition(" ")
    if last.lower() != FORCE:
        return line
    try:
        command, rest = _command_and_rest(line)
        call = _read(command, rest, fight) if command.is_step else None
    except Refusal:
        return line
    if not (call and call.force_may_be_text) or call.overruled:
        return line
    as_text = f'{start} "{last}"'
    unforced = _refusal_of(start, fight)
    if unforced and unforced.forceable:
        return line
    return line if _refusal_of(as_text, fight) else as_text


def _refusal_of(line: str, fight: Fight) -> Refusal | None:
    """Tries the line on a copy of the fight. A command that is no step is only read."""
    try:
        call = _read(*_command_and_rest(line), fight)
        if call.command.is_step:
            play = Play(fight, dice_from(""), force=call.force)
            with turn_of(play, call.turn):
                run_call(play, call)
    except Refusal as refusal:
        return refusal
    return None


def _read(command: Command, rest: str, fight: Fight, was_checked: bool = False) -> Call:
    reader = _Reader(command, fight.with_waiting() if command.sees_waiting else fight, was_checked)
    if command.with_role("rest"):
        reader.read_rest(rest)
    else:
        reader.read_words(split_words(rest))
    if reader.turn is not None and "by" in reader.arguments:
        raise Refusal(f"give by= or {TURN}=, not both")
    return Call(
        command,
        reader.arguments,
        reader.force,
        reader.force_may_be_text,
        tuple(reader.overruled),
        reader.turn,
        tuple(reader.tried),
    )


def is_done_in_a_turn(command: Command) -> bool:
    can_be_out_of_turn = any(arg.name == "by" for arg in command.args)
    return command.is_step and (can_be_out_of_turn or command.name == "act")


def keywords_of(command: Command) -> list[Arg]:
    """All the options and flags that can be typed, with those that its function never sees."""
    turn = [TURN_OPTION] if is_done_in_a_turn(command) else []
    return [*command.with_role("option", "flag"), *turn, *command.endings]


def named(command: Command, role: str, word: Word) -> Arg | None:
    """The option or flag of that name. A word in quotes or in parentheses is never one."""
    if word.bare != word.text or word.text.startswith("("):
        return None
    key = key_of(word.text)
    if role == "flag":
        key = _FLAG_FOR.get(key, key)
    return next(
        (arg for arg in command.with_role(role) if key in (key_of(arg.name), *arg.also)), None
    )


def _is_text(slot: Arg) -> bool:
    return slot.greedy and slot.kind is not None and slot.kind.free_text


class _Reader:
    """Sorts the words of one line into the command's arguments."""

    def __init__(self, command: Command, fight: Fight, was_checked: bool) -> None:
        self.was_checked = was_checked
        self.command = command
        self.fight = fight
        self.arguments: dict[str, Any] = {}
        self.force = False
        self.force_may_be_text = False
        self.overruled: list[str] = []
        self.turn: int | None = None
        self.tried: list[tuple[Arg, Word, Any]] = []

    def misuse(self, problem: str, word: str = "") -> Refusal:
        return Refusal(f"{problem}.", code="usage", hint=f" Usage: {self.command.usage}", word=word)

    def unexpected(self, word: Word) -> Refusal:
        if arg := named(self.command, "option", word):
            return self.misuse(f"{arg.name} needs a value, as in {arg.spelling}", word.text)
        if fold(word.text) == FORCE:
            return self.misuse("force goes at the very end", word.text)
        return self.misuse(f"unexpected {quoted(word.text)}", word.text)

    def read(self, arg: Arg, word: Word) -> Any:
        value = self.value_of(arg, word)
        self.tried.append((arg, word, value))
        return value

    def value_of(self, arg: Arg, word: Word) -> Any:
        """What only looks like a slip is refused, and is taken as it is written when forced."""
        kind = arg.given[1] if arg.given and arg.given[0] in self.arguments else arg.kind
        assert kind
        try:
            return kind.read(word, self.fight)
        except UnusableFile:
            raise
        except Refusal as refusal:
            if arg.role == "rest" or (kind.names_combatants and not self.was_checked):
                raise
            try:
                value = kind.read(word._replace(as_written=True), self.fight)
            except Refusal:
                raise refusal from None
            if self.force:
                self.overruled.append(refusal.reason)
            elif not self.was_checked:
                refusal.forceable = True
                raise
            return value

    def flag_at(self, words: list[Word], at: int) -> Arg | None:
        """In `not secret`, the flag is the opposite of what is meant."""
        flag = named(self.command, "flag", words[at])
        return None if flag and at and is_about(DENIAL, words[at - 1].bare) else flag

    def read_rest(self, rest: str) -> None:
        """For a command such as `roll`, which takes the line as it was typed, but for a flag."""
        (arg,) = self.command.with_role("rest")
        words = split_words(rest, unfinished=True)
        for at, word in reversed(list(enumerate(words))):
            if not (flag := self.flag_at(words, at)):
                continue
            # Between two other words, or in brackets, a flag may be part of a label.
            before, after = rest[: word.start], rest[word.start + len(word.text) :]
            is_between_words = before[-3:-1].isalpha() and after[1:2].isalpha()
            if not (is_between_words or (before + word.text).count("[") > before.count("]")):
                self.arguments[flag.key] = flag.value
                rest = (before + after).strip(" ,")
                break
        if not rest:
            raise self.misuse(f"{arg.spelling} is missing")
        words = split_words(rest, unfinished=True)
        all_quoted = len(words) == 1 and rest.startswith('"') and rest.endswith('"')
        self.arguments[arg.key] = self.read(arg, words[0] if all_quoted else unquoted(rest))

    def kind_of(self, key: Word) -> Kind | None:
        arg = named(self.command, "option", key) or next(
            iter(self.command.with_role("pairs")), None
        )
        return arg.kind if arg else None

    def read_words(self, words: list[Word]) -> None:
        slots = self.command.with_role("positional")
        required = sum(not slot.optional for slot in slots)
        starts_with_a_name = slots and slots[0].kind and slots[0].kind.names_combatants
        has_an_article = words[1:] and words[0].bare.lower() == "the"
        if starts_with_a_name and has_an_article and not is_part_of_a_name(words, 0, self.fight):
            words = words[1:]
        words = with_signs_joined(with_dice_joined(words, self.kind_of))
        options = [arg.name for arg in self.command.with_role("option")]
        if "for" in options or "in" in options:
            words = with_lengths_as_options(words, options, self.fight)
        loose: list[Word] = []
        pairs: list[tuple[Word, Word, Word]] = []
        for at, word in enumerate(words):
            flag = self.flag_at(words, at)
            is_force = word is words[-1] and word.bare.lower() == FORCE
            if pair := word.partition("="):
                pairs.append((word, *pair))
            elif not (flag or is_force) or len(loose) < required:
                loose.append(word)  # someone may be called Crit, so what is required comes first
            elif slots and is_part_of_a_name(words, at, self.fight):
                loose.append(word)
            elif flag:
                self.arguments.setdefault(flag.key, flag.value)
            else:
                self.force = True
                follows_text = loose and loose[-1] is words[-2] and loose[-1].is_plain
                self.force_may_be_text = bool(follows_text and slots and _is_text(slots[-1]))
        for word, key, value in pairs:  # only now is it known whether they are forced
            self.read_pair(word, key, value)
        self.read_positionals(slots, loose, words)
        for arg in self.command.with_role("pairs"):
            if not arg.optional and arg.key not in self.arguments:
                raise self.misuse(f"{arg.spelling.removesuffix(' ...')} is missing")

    def read_pair(self, word: Word, key: Word, value: Word) -> None:
        if key.bare.endswith(("+", "-")):
            name, sign = key.text[:-1], key.text[-1]
            # On a modifier, `might=+2` would set it, which is not what `might+=2` means.
            meant = None if name in MODIFIERS else f"{name}={sign}{value.text}"
            raise misspelt(f"in {quoted(word.text)}, the sign goes after the =", word.text, meant)
        if arg := named(self.command, "option", key):
            self.read_option(arg, value)
        elif fold(key.text) == TURN and is_done_in_a_turn(self.command):
            if self.turn is not None:
                raise Refusal(f"{TURN}= is given twice")
            self.turn = NAME.read(value, self.fight)
        elif pairs := self.command.with_role("pairs"):
            given = self.arguments.setdefault(pairs[0].key, [])
            field, new = self.read(pairs[0], word)
            # A blank unsets, and a mapping adds to what is there, so those can be followed.
            if any(one == field and old and not isinstance(old, dict) for one, old in given):
                raise Refusal(f"{key.text}= is given twice", word=word.text, instead="")
            given.append((field, new))
        elif flag := named(self.command, "flag", key):
            raise self.misuse(f"{flag.name} takes no value")
        else:
            options = [arg.name for arg in keywords_of(self.command) if arg.role == "option"]
            unknown = self.misuse(f"unknown option {quoted(key.text)}")
            raise unknown.suggesting(key.text, nearest(key.text, options))

    def read_option(self, arg: Arg, value: Word) -> None:
        assert arg.kind
        try:
            result = self.read(arg, value)
        except Refusal as refusal:
            refusal.word = refusal.word or value.text
            if refusal.instead and " " in refusal.instead and value.is_plain:
                refusal.instead = in_quotes(value.text.replace(refusal.word, refusal.instead, 1))
                refusal.word = value.text
            raise refusal.reworded(f"{arg.name}=: {refusal}", field=arg.name) from None
        if arg.key in self.arguments and arg.kind.takes_list:
            result = self.arguments[arg.key] + result
        elif self.arguments.get(arg.key, "") != "":  # its bare flag may be there too
            raise Refusal(f"{arg.name}= is given twice")
        self.arguments[arg.key] = result

    def read_positionals(self, slots: list[Arg], words: list[Word], line: list[Word]) -> None:
        """Each slot takes one word. Spare words go to a name with spaces, or to the greedy slot."""
        spare = max(0, len(words) - sum(not slot.optional for slot in slots))
        if len(words) > len(slots) and not any(slot.greedy for slot in slots):
            for slot, word in zip(slots, words, strict=False):
                self.read(slot, word)  # the stray word may be any of them
            raise self.unexpected(words[len(slots)])
        texts: list[tuple[Arg, Word]] = []
        for slot in slots:
            if slot.greedy:
                size = spare + (not slot.optional)
            else:
                size = self.name_length(slot, words, spare)
            spare -= size - 1
            taken, words = words[:size], words[size:]
            if taken:
                if _is_text(slot):
                    if taken[1:] and taken[0].is_quoted and slot.name == "name":
                        raise self.unexpected(taken[1])  # the quotes show where it ends
                    check_is_unbroken(taken, line, is_amount=slot.name == "amount")
                    check_holds_no_option(taken, self.option_names())
                    texts.append((slot, join(taken)))
                    continue
                self.arguments[slot.key] = self.read_slot(slot, taken, words)
                if slots[-1].may_repeat_a_name and slot is not slots[-1]:
                    self.check_where_the_name_ends(slot, taken, words)
            elif not slot.optional:
                raise self.misuse(f"{slot.spelling.split(' [')[0]} is missing")
        for slot, text in texts:  # last, since a stray word elsewhere pushes others into a text
            if self.force_may_be_text and line[-1].text == FORCE and slot.kind:
                # After a name that is known, it can only be the word that overrules.
                self.force_may_be_text = not exactly(text.text, slot.kind.suggest(self.fight))
            self.arguments[slot.key] = self.read(slot, text)

    def check_where_the_name_ends(self, slot: Arg, taken: list[Word], new: list[Word]) -> None:
        """In `rename doctor Null Ascendant`, Null could end the old name or start the new one."""
        if len(taken) < 2 or taken[-1].text.isdigit():
            return
        if taken[-1].text.islower() and new and new[0].text[:1].isupper():
            return  # the capital shows where the new one starts
        try:
            shorter = self.read(slot, join(taken[:-1]))
        except Refusal:
            return
        if shorter == self.arguments[slot.key]:
            name = join(taken).text
            problem = f"{quoted(taken[-1].text)} could end the old name or start the new one"
            raise misspelt(problem, name, f'"{name}"')

    def option_names(self) -> list[str]:
        fields = [arg.kind for arg in self.command.with_role("pairs") if arg.kind]
        names = [name.removesuffix("=") for kind in fields for name in kind.suggest(self.fight)]
        return [*names, *(arg.name for arg in self.command.with_role("option"))]

    def name_length(self, slot: Arg, words: list[Word], spare: int) -> int:
        """More than one word where they spell a whole name, or carry on a list after a comma."""
        if not (spare and slot.kind and slot.kind.names_combatants):
            return 1
        names = [*self.fight.by_name(), *aliases_in(self.fight)]
        size = 1
        while size <= spare and words[size - 1].bare.endswith(","):
            size += 1
        if size <= spare and words[size].text.isdigit():
            # In `damage wolf 2 fire`, the 2 is the damage unless `wolf` could be several.
            name = words[size - 1].split()[-1]
            if not name.bare[-1:].isalpha() or len(candidates(name.text, names)) == 1:
                return size
        longer = range(min(spare + 1, size + _MOST_NAME_WORDS), size, -1)
        return next((n for n in longer if exactly(join(words[:n]).split()[-1].text, names)), size)

    def check_nothing_follows(self, known: list[str], words: list[Word]) -> None:
        """In `use mend rook` and `skill maya dodge +2`, the last word wants its option."""
        if "by" in self.arguments or not self.command.with_role("option"):
            return  # what is known is the kit of whoever is acting
        if not candidates(join(words).text, known):
            for size in range(min(len(words) - 1, _MOST_NAME_WORDS), 0, -1):
                if exactly(join(words[:size]).text, known):
                    raise self.unexpected(words[size])

    def read_slot(self, slot: Arg, words: list[Word], later: list[Word]) -> Any:
        assert slot.kind
        if words[1:] and not slot.kind.names_combatants:
            self.check_nothing_follows(list(slot.kind.suggest(self.fight)), words)
        try:
            return self.read(slot, join(words))
        except Refusal:
            # If the first word names someone by itself, the next was meant as an option.
            if words[1:] and slot.kind.names_combatants:
                size = self.name_length(slot, words, len(words) - 1)
                self.read(slot, join(words[:size]))
                # There may be no telling which of them is the one too many.
                if later or size == len(words):
                    raise self.misuse(
                        f"too many words in {quoted(join(words + later).text, 80)}"
                    ) from None
                raise self.unexpected(words[size]) from None
            raise
