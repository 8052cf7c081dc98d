"""The sizes past which Scuffle refuses at once."""

FILE_BYTES = 2 * 1024 * 1024
BESTIARY_BYTES = 20 * 1024 * 1024
COMBATANTS = 1_000
NESTING = 20
VALUES = 200_000
ITEMS = 1_000  # in the list of one field
KEYS = 10_000  # in one mapping
DICE = 1_000
NAME_LENGTH = 80
COMMAND_LENGTH = 10_000
NUMBER = 1_000_000_000
TIER = 99
TURNS = 20
TRIGGERS = 200
TRIGGER_COMMANDS = 50
COMMANDS_A_STEP = 1_000
ROUNDS_A_STEP = 100  # that may pass in one step while nobody acts


ANSWER_DEPTH = 16
ANSWERS_A_STEP = 1_000
