# What the screen says to a newcomer. The manual's glossary is written from this too.
attack:
  d20: The attacker's d20 must meet the AC. Against a spell with a DC, the target rolls a save.

symbols:
  ↻5+: Ready again on a d6 of that or more, which is rolled each turn

terms:
  AC: Armor Class. The number that an attack must meet.
  Save: A d20 that the target rolls, to meet the DC of a spell or a breath.
  Advantage: Roll two d20 and keep the higher. Disadvantage keeps the lower.
  Crit: A natural 20. It always hits, and rolls the damage dice twice.
  Multiattack: Several attacks as one Action. Attack again to make the next.
  Legendary action: What a great monster does outside its own turn, a few times a round.
  Concentration: Damage calls for a Constitution save to keep the spell up. Write concentration on such a spell.
  Vulnerability: A type of damage that is doubled against them. A type that they resist is halved.
  Death save: A dying hero's d20 each turn. Three rolls of 10 or more make them stable, and three lower ones kill.

hints:
  attacks: >-
    A name, a bonus and the damage, with commas between attacks: Rapier +5 1d8+3 piercing,
    Fireball 8d6 fire dc 15 dex half area 2 uses
  powers: "Such as: Cure heal 1d8+3 3 uses, Second Breath heal 1d10+3 self free once"
  initiative: Their dice, such as d20+3, or a number that was rolled already.
