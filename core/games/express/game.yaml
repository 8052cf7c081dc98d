title: Superhero Express
summary: sides pick; opposed rolls; Stress and Armor
order: picks
resolve: opposed

# What a form asks about one of its combatants, after the name, side and count.
fields: [stamina, armor, attacks, powers, attack_bonus, might, agility, will, abilities, drama,
  turns, power_level, regeneration, immune, object, notes]

resolutions:
  opposed:
    fields: [stamina, attack_bonus, might, agility, will, abilities]
    settings: [ties, crit_multiplier]

stances:
  balanced: {}
  offensive: {attack: advantage, defense: disadvantage}
  defensive: {attack: disadvantage, defense: advantage}
