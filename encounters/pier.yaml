# Superhero Express. A first fight: two heroes, a boss with two turns, and some thugs.
format: 1
name: Ambush at the pier
rules: express
notes: Captain Brine is loading stolen turbines. The harbour patrol is minutes away.
reminders:
  - {text: The tide floods the lower pier, at: 3}
combatants:
  - name: Kestrel
    side: heroes
    stamina: 14
    might: 2
    agility: 4
    will: 3
    drama: 2
    armor: 2
    abilities: [{name: Acrobatics, ranks: 2}]
    attacks:
      - {name: Talon Line, bonus: 5, damage: 5, ranged: true}
  - name: Anvil
    side: heroes
    stamina: 20
    might: 6
    agility: 1
    will: 2
    attack_bonus: 4
    drama: 2
    armor: 5
  - name: Whisper
    side: heroes
    stamina: 10
    agility: 2
    will: 5
    drama: 2
    armor: {psychic: 4}
    attacks:
      - {name: Migraine, bonus: 5, damage: 4, type: psychic, ranged: true}
  - name: Captain Brine
    stamina: 28
    might: 5
    agility: 2
    will: 3
    drama: 1
    turns: 2
    armor: 4
    regeneration: 1
    attacks:
      - {name: Anchor Chain, bonus: 5, damage: 7}
      - {name: Drowning Stare, bonus: 3, damage: 4, type: psychic, ranged: true}
    notes: Dives for the boat when the last thug drops.
  - {name: Thug, count: 3, stamina: 4, agility: 1, attack_bonus: 2, attacks: [pistol, knife]}
  - {name: Fuel Drum, stamina: 3, object: true, notes: Bursts for 2d6 fire on all who are near.}
