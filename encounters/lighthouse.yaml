# Superhero Express. Four heroes against a boss and a squad that takes one pick together.
format: 1
name: The lighthouse
rules: express
notes: The Lamplighter is about to turn the beam on the city. His thugs hold the stairs.
reminders:
  - {text: The beam sweeps the gallery, at: 2, every: 2}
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
  - name: Cinder
    side: heroes
    stamina: 12
    agility: 3
    will: 3
    drama: 2
    immune: [fire]
    attacks:
      - {name: Flare, bonus: 4, damage: 2d4, type: fire, ranged: true}
  - name: The Lamplighter
    stamina: 36
    agility: 3
    will: 4
    drama: 1
    armor: {physical: 3, fire: 3}
    attacks:
      - {name: Focused Beam, bonus: 7, damage: 2d6+2, type: light, ranged: true}
  - {name: Thug, count: 6, squad: true, stamina: 5, agility: 1, attack_bonus: 3, attacks: [shotgun]}
