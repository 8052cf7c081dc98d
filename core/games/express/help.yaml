# What the screen says to a newcomer. The manual's glossary is written from this too.
attack:
  opposed: Both sides roll a d20, and the attacker hits on a tie or better.

symbols:
  "▰2/5": Armor that is left, of their full Armor
  ψ4/4: Psychic Armor
  ◆◆: Drama Points
  OFF DEF: An Offensive or Defensive stance

terms:
  Stamina: Health. At 0 they are Out.
  Stress: The damage that gets past Armor, and so comes off Stamina.
  Armor: Stops that much of each hit. A hit that gets through wears it down.
  Defense: What they add to their d20 when attacked. It is Agility or Will, and one Ability.
  Might: The damage that they do unarmed, and what they add in a grapple.
  Will: Defense against psychic attacks. A Second Wind gives Stamina of twice this.
  Pick: A side's choice of who acts next.
  Interact: A small free action, once a turn, such as opening a door.
  Temporary Stamina: Extra health, which is lost first.
  Ability: A talent, such as Acrobatics, that adds to Defense when it suits the attack.
  Advantage: Roll two d20 and keep the higher. Disadvantage keeps the lower.
  Crit: A natural 20. It always hits, and ignores Armor.
  Drama Point: Spent on Overdrive, or on a Second Wind.
  Overdrive: Spend a Drama Point to give one attack Advantage and double damage.
  Second Wind: Spend a Drama Point to get up again after going Out.
  Stance: Offensive has Advantage to attack and Disadvantage to defend. Defensive is the reverse.
  Power Level: How mighty they are. If a target's is 3 above the attacker's, you may rule them invulnerable.

hints:
  attacks: >-
    A name, a bonus to hit and the damage, with commas between attacks: Laser +4 2d6 fire ranged,
    Fangs +5 3 inflict poisoned for 3 rounds
