# Powers that answer: a guardian, a vampire, a summoner and a shapeshifter against a lich.
name: The Moonlit Crypt
rules: express
notes: The Bone Regent has woken early. Bring him down before the crypt comes down on everyone.

conditions:
  wolf: {might: 3, agility: 2, attacks: Bite +6 5 piercing}
  warded: {defense: 1}
  dread: {attack: -1}
  webbed: {move: false, attack: -2, save: 11}

triggers:
  - {at: 3, every: 2, say: The vault sheds stone, do: [damage all 1]}

combatants:
  - name: Bastion
    side: heroes
    stamina: 24
    armor: 4
    might: 3
    will: 2
    drama: 1
    attacks: Maul +4 4
    powers:
      - {name: Interpose, guard: true, uses: 1, per: round}
      - {name: Rampart, aura: allies, inflict: warded}
  - name: Carmilla
    side: heroes
    stamina: 16
    agility: 3
    will: 3
    drama: 1
    attacks:
      - {name: Siphon, bonus: 5, damage: 5, type: necrotic, drain: half}
    powers:
      - {name: Riposte, when: is missed, strike: Siphon, target: attacker, recharge: 1}
  - name: Wick
    side: heroes
    stamina: 12
    agility: 1
    will: 4
    drama: 1
    attacks: Grave Light +4 1d6 radiant ranged
    powers:
      - {name: Call Shades, summon: Shade, count: 2, sustained: true, uses: 2}
  - name: Rue
    side: heroes
    stamina: 18
    might: 1
    agility: 2
    will: 2
    drama: 1
    attacks: Knife +3 2
    powers:
      - {name: Wolf Form, target: self, inflict: wolf, uses: 1, per: rest, free: true}
  - {name: Shade, side: heroes, stamina: 3, agility: 2, attacks: Chill +3 2 cold, arrives: summoned}

  - name: Bone Regent
    stamina: 40
    armor: 4
    agility: 1
    will: 4
    turns: 2
    attacks:
      - Sceptre +5 1d6+3
      - {name: Grave Wind, bonus: 4, damage: 2d4, type: cold, area: true, recharge: 5-6}
    powers:
      - {name: Dread, aura: enemies, inflict: dread}
      - {name: Last Curse, when: goes out, damage: 1d4, target: enemies, say: His crown splits}
  - name: Crypt Spider
    count: 2
    stamina: 9
    agility: 3
    attacks:
      - Fangs +4 4 piercing
      - Web +4 0 ranged inflict webbed recharge 2
    powers: Barbs when hit 1 damage to attacker
