# Ready-made opposition for Superhero Express: add "Dock Bruiser" count=3
combatants:
  - {name: Dock Bruiser, stamina: 6, might: 3, agility: 1, attack_bonus: 2, attacks: [club]}
  - {name: Hired Rifle, stamina: 5, agility: 2, attack_bonus: 3, armor: 1, attacks: [rifle, knife]}
  - name: Riot Automaton
    stamina: 14
    might: 5
    attack_bonus: 3
    armor: 4
    regeneration: 1
    immune: [psychic]
  - name: Carnival Mesmerist
    stamina: 9
    agility: 2
    will: 5
    armor: {psychic: 3}
    attacks: [{name: Spiral Gaze, bonus: 5, damage: 4, type: psychic, ranged: true}]
  - {name: Bank Vault Door, stamina: 20, armor: 8, object: true}
