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
  - name: Adder Queen
    stamina: 18
    agility: 4
    will: 3
    immune: poisoned
    attacks: [Fangs +5 3 inflict poisoned for 3 rounds, Spit +4 0 ranged inflict blinded 1 turn recharge 2]
  - name: Field Medic
    side: heroes
    stamina: 12
    agility: 2
    will: 3
    drama: 2
    attacks: pistol
    powers: [Patch Up heal 1d6+2 3 uses, Stimulant inflict inspired 2 turns free once]
  - name: Bastion
    side: heroes
    stamina: 20
    agility: 1
    will: 3
    drama: 2
    armor: 4
    attacks: [Haymaker +4 7, Ground Slam +3 3 inflict prone 1 turn area recharge 3]
    powers: Cover inflict shielded for 2 rounds
