# Ready-made opposition for Fighting Gods and Winning: add "Ash Zealot" count=3
rules: gods
combatants:
  - {name: Ash Zealot, stamina: 6, defense: 12, attacks: [{name: Censer, bonus: 3, damage: 4}]}
  - name: Bronze Herald
    tier: 2
    stamina: 20
    defense: 15
    armor: 2
    vulnerability: acid
    attacks: [{name: Trumpet Blast, bonus: 5, damage: 2d6, type: sonic, ranged: true}]
  - name: Storm Regent
    tier: 3
    stamina: 36
    defense: 17
    turns: 2
    immune: [electric]
    vulnerability: being grounded
    attacks: [{name: Forked Bolt, bonus: 7, damage: 3d6, type: electric, ranged: true}]
  - name: The Hollow Sun
    tier: 4
    stamina: 50
    defense: 19
    turns: 2
    immune: [fire]
    vulnerability: an eclipse
    attacks: [{name: Corona, bonus: 9, damage: 4d6, type: fire, ranged: true}]
  - name: Ember Saint
    tier: 2
    stamina: 22
    defense: 14
    resist: fire
    vulnerability: cold
    attacks: [Brand +5 1d8 fire inflict burning for 2 rounds, Pyre +4 2d6 fire area once]
    powers: Rekindle inflict regenerating for 3 rounds once
  - name: Night Surgeon
    side: heroes
    stamina: 14
    defense: 13
    intellect: 5
    attacks: [Scalpel +5 1d6+2 inflict bleeding for 3 rounds, Nerve Gas +4 0 inflict stunned 1 turn once]
    powers: Stitch heal 2d4 3 uses
