"""Tables of combatants, as spreadsheets and notes have them."""

import datetime
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill

from core.errors import UnusableFile
from core.files.encounters.reader import read_encounter
from core.files.importing.reader import read_table
from core.model.setup import Setup
from tests.support.program import scuffle
from tests.support.table import MAYA, Table, write

CLEAN = "Name,Team,Qty,HP,AC\nGoblin,villains,4,7,15\nZoë,heroes,1,20,16\n"
ROWS = [row.split(",") for row in CLEAN.splitlines()]


def read(data, rules=None):
    setup = Setup(rules=rules) if rules else None
    return read_table(data if isinstance(data, bytes) else data.encode(), "t", "", setup)


def fields(data, rules=None):
    entries = read(data, rules).entries
    return [one.model_dump(mode="json", exclude_defaults=True) for one in entries]


def fault(data):
    with pytest.raises(UnusableFile) as refused:
        read(data)
    return str(refused.value)


def workbook(rows, change=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    change(book.active)
    book.save(data := io.BytesIO())
    return data.getvalue()


MARKDOWN = """\
# Session 4, the bridge

| Loot | Value |
|---|---|
| Ring | 5 |

> | **Monster** | Side | No. of | Hit Points | Armor Class |
> |:--|--|--:|--|--|
> | [[Bestiary\\|Goblin]] | villains | x4 | 7 | 15 |
> | *[Zoë](zoe.md)* | hero | | 20 hp | 16 |
They flee at half strength.
""".replace("No. of", "Number")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", " | "),
        CLEAN.replace(",", ", ").replace("\n", "\r").encode("utf-8-sig"),
        "sep=,\nMonsters\n,,,,\n" + CLEAN.replace("\n", "\n\n") + "Total,,5,27,\n",
        CLEAN.replace("Zoë", "Name,Team,Qty,HP,AC\nZoë") + "Note: they flee, and hide\n",
        CLEAN.replace("villains", "Villains.").replace("Qty", "QUANTITY").replace("HP", "HP (max)"),
        MARKDOWN,
        workbook(ROWS),
        workbook([["The bridge"], [], *(["", *row] for row in ROWS)]),
    ],
    ids=range(11),
)
def test_every_way_of_saving_it_gives_the_same(data):
    assert fields(data) == [
        {"name": "Goblin", "count": 4, "stamina": 7, "defense": 15},
        {"name": "Zoë", "side": "heroes", "stamina": 20, "defense": 16},
    ]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("HP,Max HP", "5,9", {"stamina": 9, "stress": 4}),
        ("Current HP,HP", "-2,9", {"stamina": 9, "stress": 9}),
        ("HP", "5/9", {"stamina": 9, "stress": 4}),
        ("HP,Max HP", "5,", {"stamina": 5}),
        ("HP", "2d6+2", {"stamina_dice": "2d6+2"}),
        ("Init total", "14", {"initiative": "14"}),
        ("Init", "+2", {"initiative": "d20+2"}),
        ("Init mod", "0", {"initiative": "d20"}),
        ("Attack", "+4", {"attack_bonus": 4}),
        ("Weapon,Dmg", "Axe +3,1d8", {"attacks": [{"name": "Axe", "bonus": 3, "damage": "1d8"}]}),
        ("Armour", "physical 2; psychic: 1", {"armor": {"physical": 2, "psychic": 1}}),
        ("Hidden,Gear,HP", "x,rope; net,—", {"hidden": True, "gear": ["rope", "net"]}),
        ("Might,DEX mod", "12,3", {"might": 12, "agility": 3}),
        ("STR,DEX,CON", "3,9,8", {"notes": "STR: 3\nDEX: 9\nCON: 8"}),
        ("Speed,Notes,Note: AC", "30,shy,15", {"notes": "Speed: 30\nshy\nAC: 15"}),
        ("HP,AC", "7 (2d6),15", {"stamina": 7, "defense": 15, "notes": "HP: 7 (2d6)"}),
        ("#,Qty,Row", "9,2,1", {"count": 2}),
        ("Wounds,Fate", "1,2", {"counters": {"Wounds": 1, "Fate": 2}}),
        ("Status", "Hidden; prone", {"hidden": True, "conditions": ["prone"]}),
        ("Status", "dead", {"dead": True}),
        ("Secret,Status", "yes,OK", {"hidden": True}),
        ("Team", "Civilians", {"side": "bystanders", "bystander": True}),
        ("Attack,Damage", "Axe,4 (1d6+1)", {"attacks": [{"name": "Axe", "damage": "1d6+1"}]}),
        (
            "Attack 1,Attack 2",
            "Axe +1 2,Kick +3 4",
            {
                "attacks": [
                    {"name": "Axe", "bonus": 1, "damage": "2"},
                    {"name": "Kick", "bonus": 3, "damage": "4"},
                ]
            },
        ),
        (
            "Wound Level,Dodge,Parry",
            "11,4k2,3k3",
            {"wound_level": 11, "pools": {"dodge": "4k2", "parry": "3k3"}},
        ),
    ],
)
def test_the_usual_columns(headings, cells, expected):
    assert fields(f"Name,{headings}\nOrc,{cells}\n") == [{"name": "Orc", **expected}]


@pytest.mark.parametrize(
    ("headings", "cells", "words"),
    [
        ("No.", "7", "call it Qty, or Row"),
        ("#", "1", "call it Qty, or Row"),
        ("DEX", "9", "call it Agility, or 'Note: DEX'"),
        ("Init", "2", "call it Init Bonus, or Init Total"),
        ("Stamnia", "5", "call it 'stamina'"),
        ("HP (shield)", "5", "call it 'hp', or 'Note: HP (shield)'"),
        ("Visible", "no", "call it Hidden"),
        ("PC?", "x", "call it Side"),
        ("Type", "PC", "call that column Side"),
        ("Stamina,HP", "5,6", "'Stamina' gives stamina too"),
        ("HP,", "5,6", "column C: it has no heading"),
        ("HP,Damage", "9,4", "call it Attack Damage, or Damage Taken"),
        ("HP,Damage taken", "5/9,1", "5 left of 9 is 4 taken"),
        ("Attacks", "2", "call the column To Hit"),
        ("Attack,Damage type", "Bite +4 1d6,fire", "write each whole"),
        ("Secret", "is a vampire", "column B 'Secret'"),
        ("Team", "#N/A", "its formula gives #N/A"),
        ("Team", "#REF!", "its formula gives #REF!"),
        ("HP", "1.000", "may be thousands"),
        ("HP", "5-Sep", "made a date of it"),
        ("HP", "", "put a dash in another of its cells"),
    ],
)
def test_a_column_or_a_cell_with_two_readings_is_refused(headings, cells, words):
    assert words in fault(f"Name,{headings}\nOrc,{cells}\n")


def test_the_game_settles_a_column_that_it_has_no_use_for():
    assert fields("Name,DEX\nOrc,9", "hardships") == [{"name": "Orc", "notes": "DEX: 9"}]


def test_a_dash_shows_that_a_name_alone_is_a_combatant():
    assert fields("Name,HP\nOrc,-") == fields("Name\nOrc") == [{"name": "Orc"}]


@pytest.mark.parametrize(
    "text",
    [
        "Monsters\nThey wait by the bridge.\nThey flee at dusk.\n",
        "Monsters, in short\nThey wait, and then flee.\n",
        "```encounter\ncreatures:\n  - 3: Goblin, 7, 15\n```\n",
        "## Heroes\nAria, 18 hp\n\n## Monsters\nGoblin, 7 hp\n",
        "Goblin;Enemy;7\nOrc;Enemy;9",
    ],
)
def test_text_without_headings_is_no_table(text):
    assert "no row has headings" in fault(text)


def test_a_combatant_above_the_headings_is_not_lost():
    assert "row 1: this may be a combatant" in fault("Imp,3\nName,HP\nOrc,5\n")


@pytest.mark.parametrize(
    "text",
    [
        "Heroes\nName,HP\nAria,18\nMonsters\nName,HP\nOrc,5\n",
        "Hero,HP\nAria,18\nMonster,HP\nOrc,5\n",
        "# Party\n\nName|HP\n-|-\nAria|18\n\n# Bridge\n\nName|HP\n-|-\nOrc|5\n",
    ],
)
def test_a_title_or_a_heading_that_names_a_side_gives_it(text):
    assert fields(text) == [
        {"name": "Aria", "side": "heroes", "stamina": 18},
        {"name": "Orc", "stamina": 5},
    ]


def test_resistance_to_plain_weapons_covers_all_three_alike():
    phrase = "bludgeoning, piercing, and slashing from nonmagical attacks"
    (orc,) = read(f'Name,Damage Resistances\nOrc,"cold; {phrase}"').entries
    assert orc.resist == ("cold", "bludgeoning", "piercing", "slashing") and phrase in orc.notes


def test_in_the_d20_game_a_magic_weapon_passes_that_resistance():
    phrase = "bludgeoning, piercing, and slashing from nonmagical attacks"
    (orc,) = read(f'Name,Damage Resistances\nOrc,"cold; {phrase}"', "d20").entries
    assert (orc.resist, orc.nonmagical) == (("cold",), "resist")


def test_every_bad_cell_is_named_by_row_and_column():
    told = fault("Foes\n\nName,HP,Max HP,Qty,Damage\nOrc,9,5\nImp,1,1,some,1d\n,3,3\nA,1,1,1,1,1\n")
    assert [line.split(": ")[1] for line in sorted(told.splitlines())] == [
        "row 4, column B 'HP'",
        "row 5, column D 'Qty'",
        "row 5, column E 'Damage'",
        "row 6, column A 'Name'",
        "row 7",
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "it is empty"),
        ("|Name|HP|\n|-|-|\n|" + "[" * 900_000 + "|5|", "row 3: the limit for a cell"),
        ('Name,HP,Notes\nOrc,5,"big\nImp,3,small\n', "row 2: a double quote is never closed"),
        (b"\x89PNG\r\n\x1a\n\0\0", "this is not text"),
        ("|Name|HP|\n|-|-|\n|Orc|5|6|\n", "row 3: it has more cells"),
        ("Name,Qty\nOrc,600\nImp,401\n", "row 3, column B 'Qty': the limit is 1,000 combatants"),
        ("Name\n" + "Orc\n" * 5000, "the limit is 1,000 combatants"),
        ("Name\n" + "x" * 2**21, "2 MB"),
        (b"PK\x03\x04 torn", "no xlsx workbook"),
        (workbook([["Name", "HP"], ["Orc", "=1+1"]]), "column B 'HP': its formula has no result"),
        (workbook([["Name", "HP"], ["Orc", datetime.date(2026, 5, 9)]]), "made a date of it"),
        (workbook(ROWS, lambda sheet: sheet.cell(1_000_000, 16_000, 1)), "200,000 cells"),
    ],
    ids=range(12),
)
def test_what_cannot_be_read_says_why(data, words):
    assert words in fault(data)


@pytest.mark.parametrize(
    ("added", "words"),
    [
        (b" " * 3_000_000, "2 MB once it is unpacked"),
        (b'<mergeCells><mergeCell ref="H1:XFD1000000"/></mergeCells>', "200,000 cells"),
    ],
    ids=["padded", "merged"],
)
def test_the_limits_hold_for_an_unpacked_workbook(added, words):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(ROWS))) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", b"</sheetData>" + added))
    assert len(data.getvalue()) < 20_000 and words in fault(data.getvalue())


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [["Name", "Team"], ["Ann", "heroes"], ["Bo"]]
    data = workbook(rows, lambda sheet: sheet.merge_cells("B2:B3"))
    assert [one["side"] for one in fields(data)] == ["heroes", "heroes"]


def test_a_name_merged_over_two_rows_is_one_combatant_with_two_attacks():
    rows = [["Name", "HP", "Attack", "To Hit", "Damage"], ["Ogre", 59, "Club", 6, "2d8"]]
    rows += [[None, None, "Rock", 4, "2d6"], ["Imp", 3]]
    ogre, imp = read(workbook(rows, lambda sheet: sheet.merge_cells("A2:A3"))).entries
    assert (ogre.stamina, ogre.attack_bonus, imp.name) == (59, 6, "Imp")
    assert [(one.name, one.bonus) for one in ogre.attacks] == [("Club", None), ("Rock", 4)]
    rows[2][1] = 40
    assert "another stamina" in fault(workbook(rows, lambda sheet: sheet.merge_cells("A2:A3")))


@pytest.mark.parametrize(
    ("upper", "lower", "merges"),
    [("Name", None, ["B1:C1", "A1:A2"]), ("Name", None, ["B1:C1"]), (None, "Name", ["B1:C1"])],
)
def test_a_heading_merged_over_two_others_is_read_with_each(upper, lower, merges):
    rows = [[upper, "HP"], [lower, "Max", "Now"], ["Orc", 9, 5]]
    data = workbook(rows, lambda sheet: [sheet.merge_cells(cells) for cells in merges])
    assert fields(data) == [{"name": "Orc", "stamina": 9, "stress": 4}]


def test_a_hidden_column_is_left_out_and_named():
    rows = [["Name", "HP", "HP"], ["Orc", 99, 7]]
    table = read(workbook(rows, lambda sheet: sheet.column_dimensions.group("B", hidden=True)))
    assert table.entries[0].stamina == 7 and "column B 'HP' (hidden)" in table.warnings[0]


def test_a_workbooks_escaped_line_break_is_one():
    rows = [["Name", "Notes"], ["Orc", "big_x000D_\nshy"]]
    assert fields(workbook(rows)) == [{"name": "Orc", "notes": "big\nshy"}]


def test_a_coloured_sheet_is_read():
    def colour(sheet):
        fill = PatternFill("solid", fgColor="FFFF00")
        for row in sheet.iter_rows(max_row=1000, max_col=80):
            for cell in row:
                cell.fill = fill

    assert fields(workbook(ROWS, colour)) == fields(CLEAN)


def test_a_txt_file_is_a_table_unless_it_is_an_encounter():
    Path("foes.txt").write_text("Name\tHP\nZoë\t5\n", "utf-16")
    Path("more.txt").write_text("combatants: [Imp]\n")
    assert Table.of(include=["foes.txt", "more.txt"]).names == ["Zoë", "Imp"]


def test_the_call_prints_an_encounter_file_and_tells_how_it_read_the_columns():
    done = scuffle("import", "-", "--rules", "gods", stdin=CLEAN)
    assert "'AC' as defense" in done.stderr
    Path("out.yaml").write_text(done.stdout, "utf-8")
    assert Table.open("out.yaml").names[3:] == ["Goblin 4", "Zoë"]
    assert read_encounter(Path("out.yaml")).warnings == ()
    failed = scuffle("import", "-", stdin="Name,HP\nOrc,x\n")
    assert (failed.returncode, failed.stdout) == (2, "")


def test_an_encounter_includes_a_table_once_and_within_its_limit():
    Path("foes.xlsx").write_bytes(workbook(ROWS))
    assert len(Table.of(MAYA, include=["foes.xlsx", "./foes.xlsx"], rules="gods").names) == 6
    with pytest.raises(UnusableFile, match="the limit is 1,000"):
        read_encounter(write({"name": "Rat", "count": 996}, include="foes.xlsx"))


def test_the_command_is_one_step_and_is_played_again_without_its_file():
    Path("foes.csv").write_text(CLEAN, "utf-8")
    table = Table.of({**MAYA, "side": "party"}, rules="gods")
    table.do("damage maya 1", "import foes.csv", "damage goblin2 3")
    Path("foes.csv").unlink()
    table.do("amend 1 damage maya 2")
    assert (table["Goblin 2"]["stamina"], table["Zoë"]["side"]) == (4, "party")


def test_a_trackers_words_for_the_two_sides_make_two_sides():
    rows = "Name,Team,HP\nA,Ally,1\nB,PC,1\nC,Enemy,1\nD,Monster,1\nE,,1\nF,cult,1\n"
    sides = [one.side for one in read(rows).entries]
    assert sides == ["heroes", "heroes", "villains", "villains", "villains", "cult"]


def test_names_and_counts_beside_the_foes_must_say_what_they_are():
    notes = "| Name | HP |\n|-|-|\n| Orc | 5 |\n\nLoot\n\n| Name | Qty |\n|-|-|\n| Potion | 2 |\n"
    assert "row 7: these may be combatants, or things" in fault(notes)
    assert len(read(notes.replace("Name | Qty", "Item | Qty")).entries) == 1
    assert len(read(notes.replace("Name | Qty", "Monster | Qty")).entries) == 2
    assert [one.count for one in read("Name,Qty\nOrc,2\n").entries] == [2]


def test_a_hero_who_is_here_is_not_imported_again():
    Path("tracker.csv").write_text("Name,Team,HP\nMaya,PC,25\nOrc,Enemy,5\n")
    table = Table.of(MAYA)
    assert "Maya is a hero here already" in " ".join(
        table.session.run("import tracker.csv").warnings
    )
    assert table.names == ["Maya", "Orc"]


NOTES = "".join(
    f"{titles}\n\n| Name | HP |\n|-|-|\n| {name} | 5 |\n\n"
    for titles, name in [
        ("# Night 4\n## The *Bridge*\n### Foes", "Orc"),
        ("## Cave\n### Foes", "Bat"),
        ("Later:", "Troll"),
    ]
)


@pytest.mark.parametrize(
    ("wanted", "names"),
    [("the bridge", ["Orc"]), ("Cave", ["Bat", "Troll"]), ("3", ["Troll"]), ("table 2", ["Bat"])],
)
def test_a_heading_or_a_number_chooses_among_the_tables_of_a_note(wanted, names):
    Path("notes #1.md").write_text(NOTES)
    assert Table.of(include=f"notes #1.md#{wanted}").names == names


def test_a_list_of_loot_does_not_cost_the_foes_beside_it_their_heading():
    docks = "# Docks\n\nName|HP\n-|-\nRat|3\n\nName|Price\n-|-\nRope|2\n"
    notes = f"{docks}\n# Den\n\nName|HP\n-|-\nOgre|30\n"
    assert read_table(notes.encode(), "t").choices == ["Docks", "Den"]


def test_a_table_that_is_not_there_is_refused_with_those_that_are():
    with pytest.raises(UnusableFile, match="'Inn'; choose 'The Bridge', 'table 2' or 'table 3'"):
        read_table(NOTES.encode(), "t", "Inn")


def test_one_sheet_is_chosen_in_the_same_way_everywhere():
    def more_sheets(first):
        for title, name in (("PCs", "Ann"), ("Old", "Imp")):
            sheet = first.parent.create_sheet(title)
            sheet.append(["Name", "HP"])
            sheet.append([name, 5])
        sheet.sheet_state = "hidden"

    Path("all.xlsx").write_bytes(workbook(ROWS, more_sheets))
    whole = scuffle("import", "all.xlsx").stderr
    assert (
        '"all.xlsx#Sheet" would read only one' in whole and "'Old': warning: this is hid" in whole
    )
    one = scuffle("import", "all.xlsx#pcs")
    assert (
        one.stdout == "combatants:\n  - {name: Ann, side: heroes, stamina: 5}\n"
        and "warning" not in one.stderr
    )
    assert Table.of(party="all.xlsx#PCs")["Ann"]["side"] == "heroes"
    table = Table.of(MAYA)
    table.do("import all.xlsx#PCs")
    assert table.names == ["Maya", "Ann"]
    assert "sheet 'Old' is hidden; unhide it" in table.refusal("import all.xlsx#Old")


def test_a_call_can_choose_a_table_as_its_encounter_or_its_party():
    Path("notes.md").write_text("# Us\n\nName|HP\n-|-\nAnn|5\n\n# Den\n\nName|HP\n-|-\nOgre|30\n")
    checked = scuffle("check", "notes.md#Den", "--party", "notes.md#Us")
    assert checked.stdout.splitlines() == [
        "notes Den · Superhero Express · 2 combatants",
        "  Ann (heroes): stamina 5",
        "  Ogre (villains): stamina 30",
    ]
    ran = scuffle("run", "notes.md#Den", "--party", "notes.md#Us", stdin="damage ogre 4")
    assert ran.returncode == 0 and "30 → 26" in ran.stdout
    assert "gone.md: there is no such file" in scuffle("check", "gone.md#Cave").stderr


def test_hidden_and_struck_rows_of_a_sheet_are_left_out_and_named():
    def put_aside(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet["B4"].font = Font(strike=True)

    rows = [["Row", "Name", "HP"], [1, "Orc", 5], [2, "Imp", "?"], [3, "Bat", 1], [4, "Elf", 2]]
    table = read(workbook(rows, put_aside))
    assert [(one.name, one.count) for one in table.entries] == [("Orc", 1), ("Elf", 1)]
    assert [text.split("warning: ")[1] for text in table.warnings] == [
        "left out: 'Imp' (hidden) and 'Bat' (struck out)"
    ]


@pytest.mark.parametrize(
    "row", ["|~~Imp~~|3|", "| ~~**Imp**~~ | ~~3~~ |", "| ~~Imp | 3~~ |", "~~| Imp | 3 |~~"]
)
def test_what_is_struck_out_in_a_note_is_left_out_and_named(row):
    table = read(f"|Name|HP|\n|-|-|\n|Orc|~~12~~ 7|\n{row}\n")
    assert [(one.name, one.stamina) for one in table.entries] == [("Orc", 7)]
    assert table.warnings == ["t: warning: left out: 'Imp' (struck out)"]
    assert "struck out" in fault(f"|Name|HP|\n|-|-|\n{row}\n")
