# Scuffle's own monsters for the d20 game. `scuffle import FILE --roster` adds a whole bestiary.
rules: d20
combatants:
  - name: Ditch Skulker
    hp: 8
    ac: 13
    initiative: d20+2
    saves: {dex: 2, wis: -1}
    attacks: [Billhook +4 1d6+2 slashing, Sling +4 1d4+2 bludgeoning ranged]
  - name: Toll Brute
    hp: 52
    ac: 12
    initiative: d20-1
    saves: {str: 4, dex: -1, con: 3, wis: -1}
    attacks: Gatepost +6 2d8+3 bludgeoning
  - name: Barrow Hound
    hp: 15
    ac: 12
    initiative: d20+2
    saves: {str: 2, dex: 2, con: 1}
    attacks: Worry +4 1d8+2 piercing dc 12 str inflict prone
  - name: Lamp Spider
    hp: 22
    ac: 13
    initiative: d20+3
    saves: {dex: 3, con: 1}
    attacks: Fangs +5 1d6+3 piercing dc 11 con then 2d6 poison half
  - name: Hedge Hexer
    hp: 24
    ac: 12
    initiative: d20+1
    saves: {dex: 1, con: 1, wis: 4}
    attacks:
      - Thorn Dart +5 2d6 piercing ranged magic weapon
      - Root Fast dc 13 str inflict restrained until save sustained 2 uses
  - name: Grave Warden
    hp: 40
    ac: 15
    initiative: d20+1
    saves: {str: 3, dex: 1, con: 3}
    immune: [poison, poisoned]
    nonmagical: resist
    multiattack: 2
    attacks: Rusted Glaive +5 1d10+3 slashing
