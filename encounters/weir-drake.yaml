# The d20 game: Initiative, saves, a Multiattack, a breath that recharges, and legendary actions.
name: The Weir Drake
rules: d20
notes: A drake has made its nest in the mill race, and the skulkers feed it.

reminders:
  - {text: "The sluice bursts: the drake may knock one hero prone", slot: 20}

combatants:
  - name: Aldith
    side: heroes
    hp: 44
    ac: 18
    initiative: d20+1
    saves: {str: 7, dex: 1, con: 5}
    multiattack: 2
    attacks: Longsword +7 1d8+4 slashing
    powers: Second Breath heal 1d10+5 self free once
  - name: Corvin
    side: heroes
    hp: 27
    ac: 13
    initiative: d20+2
    saves: {dex: 2, con: 2, int: 7, wis: 4}
    attacks:
      - Ember +7 2d10 fire ranged
      - Fireball 8d6 fire dc 15 dex half area 2 uses per rest
      - Hold Fast dc 15 wis inflict paralyzed until save sustained once per rest
  - name: Maud
    side: heroes
    hp: 38
    ac: 17
    initiative: d20
    saves: {con: 2, wis: 7, cha: 4}
    attacks: [Mace +5 1d6+2 bludgeoning, Bright Word 2d8 radiant dc 15 dex]
    powers: Mend heal 2d8+4 3 uses per rest
  - {name: Skulker, count: 5, hp: 8, ac: 13, initiative: d20+2, saves: {dex: 2}, attacks: Billhook +4 1d6+2 slashing}
  - name: Weir Drake
    hp: 70
    ac: 16
    initiative: d20+1
    saves: {str: 4, dex: 3, con: 5, wis: 2}
    resist: cold
    vulnerability: thunder
    multiattack: [Bite, Claw]
    attacks:
      - Bite +6 1d10+4 piercing
      - Claw +6 1d4+4 slashing dc 13 str inflict prone
      - Scalding Spray 4d6 fire dc 13 dex half area recharge 5-6
      - Tail +6 1d4+2 bludgeoning 2 uses per round shares Legendary
      - Thrash 1d6 bludgeoning dc 13 dex area 2 uses per round shares Legendary spends 2
