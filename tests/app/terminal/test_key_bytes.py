"""What each terminal's bytes are read as."""

import random

import pytest
from textual import constants, events

from app.key_names import key_called
from app.terminal import parser
from app.terminal.key_codes import meant_by

PHRASE = "灯台守が振り返って、ランタンを高く掲げた"


def named(messages, in_text_field=False):
    names = []
    for message in messages:
        if isinstance(message, events.Key):
            for key in meant_by(message, in_text_field=in_text_field):
                names.append(key.character if key.is_printable else key.key)
        elif isinstance(message, events.Paste):
            names.append(f"paste {message.text}")
        else:
            names.append(type(message).__name__)
    return names


def read(*writes, in_text_field=False):
    reader = parser.TerminalParser()
    messages = [message for data in writes for message in reader.feed(data)]
    return named([*messages, *reader.tick()], in_text_field)


@pytest.fixture(autouse=True, params=[False, True], ids=["kitty", "TEXTUAL_DISABLE_KITTY_KEY"])
def no_waiting(request, monkeypatch):
    monkeypatch.setattr(constants, "ESCAPE_DELAY", 0)
    monkeypatch.setattr(constants, "DISABLE_KITTY_KEY", request.param)


SEQUENCES = {
    "Shift, then !": ("\x1b[57441;2u\x1b[49;2;33u", ["!"]),
    "Ctrl, Alt, Command, AltGr": ("\x1b[57442;5u\x1b[57443;3u\x1b[57450;9u\x1b[57453u", []),
    "the locks": ("\x1b[57358;65u\x1b[57359u\x1b[57360;129u", []),
    "volume and music": ("\x1b[57439u\x1b[57430u", []),
    "a capital, with its text": ("\x1b[98;2;66u", ["B"]),
    "a capital, without": ("\x1b[98;2u", ["B"]),
    "a capital by Caps Lock": ("\x1b[98;65u\x1b[49;65u", ["B", "1"]),
    "a shifted key's other code": ("\x1b[49:33;2u\x1b[1092::97u", ["!", "ф"]),
    "a shifted key that is not guessed at": ("\x1b[49;2u", ["shift+1"]),
    "Shift held too long": (
        "\x1b[32;2;32u\x1b[32;2u\x1b[127;2u\x1b[13;2u",
        [" ", " ", "backspace", "enter"],
    ),
    "press, repeat, release": ("\x1b[106;1:1;106u\x1b[106;1:2;106u\x1b[106;1:3u", ["j", "j"]),
    "an arrow's press and release": ("\x1b[1;1:1B\x1b[1;1:3B\x1b[3;1:3~", ["down"]),
    "Num Lock on": ("\x1b[1;129A\x1b[27;129u\x1b[100;129u", ["up", "escape", "d"]),
    "the keypad": ("\x1b[57400;129u\x1b[57413u\x1b[57414u\x1bOq", ["1", "+", "enter", "1"]),
    "an input method's phrase": (f"\x1b[0;;{':'.join(str(ord(c)) for c in PHRASE)}u", [*PHRASE]),
    "an input method's Enter": ("\x1b[13;;26085:26412u", ["日", "本"]),
    "text by Option and AltGr": ("\x1b[97;3;229u\x1b[113;7;64u", ["å", "@"]),
    "shortcuts": ("\x1b[99;5u\x1b[99;69;99u\x1b[9;2u", ["ctrl+c", "ctrl+c", "shift+tab"]),
    "Ctrl+[": ("\x1b[91;5u", ["escape"]),
    "older keys": (
        "\x1bOA\x1b[Z\x1b[5~\x1b[[A\x1b[7$\r\t\x7f\x03",
        ["up", "shift+tab", "pageup", "f1", "shift+home", "enter", "tab", "backspace", "ctrl+c"],
    ),
    "Escape alone": ("\x1b", ["escape"]),
    "Escape twice, then u": ("\x1b\x1bu", ["escape", "escape", "u"]),
    "Escape, then O": ("\x1bO", ["escape", "O"]),
    "Escape, O, Enter": ("\x1bO\r", ["escape", "O", "enter"]),
    "Escape, then down": ("\x1b\x1b[B", ["escape", "down"]),
    "answers that nobody asked for": ("\x1b[?1u\x1b[?62;4c\x1b[99~\x1b[" + "1;" * 30 + "tj", ["j"]),
    "numbers that are no text": ("\x1b[9999999u\x1b[0;;55296:27u\x1b[57500u", []),
    "reports": (
        "\x1b[<0;3;4M\x1b[O\x1b[48;24;80;480;800t",
        ["MouseDown", "AppBlur", "Resize"],
    ),
    "a paste": ("\x1b[200~a\tb\rc\r\n\x1bb\x1b[201~j", ["paste a\tb\nc\n\x1bb", "j"]),
}


@pytest.mark.parametrize("case", SEQUENCES)
def test_bytes_are_read_as_their_keys_wherever_a_read_ends(case):
    sent, keys = SEQUENCES[case]
    assert read(sent) == keys
    assert read(*sent.replace("\x1b[[A", "\x1bOP")) == keys


@pytest.mark.parametrize(
    ("sent", "in_a_field", "elsewhere"),
    [
        ("\x1bb", "ctrl+left", ["escape", "b"]),
        ("\x1bf", "ctrl+right", ["escape", "f"]),
        ("\x1b\x7f", "ctrl+w", ["escape", "backspace"]),
        ("\x1b\x1b[D", "ctrl+left", ["escape", "left"]),
        ("\x1b[1;3C", "ctrl+right", ["alt+right"]),
        ("\x1b[1;9D", "ctrl+left", ["super+left"]),
        ("\x1b[98;3u", "ctrl+left", ["alt+b"]),
        ("\x1b[127;3u", "ctrl+w", ["alt+backspace"]),
        ("\x1b[127;5u", "ctrl+w", ["ctrl+backspace"]),
    ],
)
def test_option_keys_work_by_word_only_in_a_text_field(sent, in_a_field, elsewhere):
    assert read(sent, in_text_field=True) == [in_a_field]
    assert read(sent) == elsewhere


def test_escape_and_a_key_in_separate_writes_are_never_an_option_key():
    assert read("\x1b", "f", in_text_field=True) == ["escape", "f"]


def test_a_sequence_that_stalls_is_not_typed_out():
    reader = parser.TerminalParser()
    assert named([*reader.feed("\x1b[27"), *reader.tick(), *reader.feed("u")]) == ["escape"]


@pytest.mark.parametrize(
    "sent", ["\x1b[46;5u", "\x1b[98;8u", "\x1b[57380u", "\x1c", "\x1d", "\x1f"]
)
def test_a_key_that_arrives_can_be_remapped_to(sent):
    (key,) = read(sent)
    assert key_called(key) == key


def test_no_noise_breaks_the_parser():
    generator = random.Random(1)
    pieces = ["\x1b", "\x1b[", "\x1b[", *"0123456789;;::<?$uu~AMORtyb\r", "57441", "48;"]
    for _ in range(2000):
        noise = generator.choices(pieces, k=12)
        assert read(*noise, "\x1b[201~\x1b[27uj")[-2:] == ["escape", "j"], noise
