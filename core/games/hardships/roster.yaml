# Ready-made opposition for Heroes & Hardships: add "Fen Poacher" count=3
rules: hardships
combatants:
  - name: Fen Poacher
    initiative: 2d10+4
    attacks: [{name: Hunting Bow, ranged: true}, {name: Skinning Knife}]
    notes: Out at one Wound.
  - name: Gate Sergeant
    initiative: 2d10+6
    shield: true
    attacks: [{name: Mace}]
    notes: Out at two Wounds.
  - name: Barrow Hound
    initiative: 3d10
    attacks: [{name: Bite}]
    notes: Runs, then tries to Trip.
  - name: Hedge Hexer
    initiative: 2d10
    attacks: [{name: Blight, ranged: true}]
    notes: Casts Carefully when nobody is close.
