# What the screen says to a newcomer. The manual's glossary is written from this too.
attack:
  stack: The attacker rolls a d20 with any Boosts, and must meet the target's Defense.

symbols:
  "▰2/5": Armor that is left, of their full Armor
  T3: Their Tier
  I2 G1: The Intel and the items of gear that they hold

terms:
  Stamina: Health. At 0 they are Out.
  Stress: The damage that gets past Armor, and so comes off Stamina.
  Defense: The number that an attack must meet.
  Boost: An edge, such as high ground, that adds 1d4 or 2 to a roll. Three count at most.
  Decrease: A hindrance, such as darkness, that takes 1d4 or 2 off a roll.
  Tier: How mighty they are. The further a target is above the attacker, the less damage gets through.
  Intellect: What a hero adds to their d20 when they gather Intel.
  Team Synergy: One more Boost for an attack that spends Intel, once two allies have spent Intel on that target.
  Intel: What a hero has learnt of one foe. Spend it for +2, or as an Exploit.
  Gear: An item that was prepared for this fight. It is one Boost or one Exploit.
  Exploit: Spend gear or Intel so that one attack ignores the Tier gap, and adds 1d6 to the roll for each Tier of the gap.
  Vulnerability: A foe's written weakness. An attack through it ignores Tiers and immunity.
  Asset: Something in the scene, such as a crane. Tag it, and your next attack ignores one Tier.

hints:
  defense: The number that an attack must meet. Left blank, it is 10 plus their Agility.
  attacks: >-
    A name, a bonus to hit and the damage, with commas between attacks: Laser +4 2d6 fire ranged,
    Fangs +5 3 inflict poisoned for 3 rounds
