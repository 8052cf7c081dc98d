title: Superhero Express
summary: sides pick; opposed rolls; Stress and Armor
order: picks
resolve: opposed

# What a form shows of one of its combatants. A new one is asked for the resolution's `asks` first.
fields: [stamina, armor, attacks, powers, attack_bonus, might, agility, will, abilities, drama,
  turns, power_level, regeneration, immune, object, notes]

# The jobs of the key table that come from this game. Other games keep them out of sight.
keys: [stance, second-wind, drama, recover, control, aim]

resolutions:
  opposed:
    fields: [stamina, attack_bonus, might, agility, will, abilities]
    asks: [stamina, armor, agility, attacks]
    settings: [ties, crit_multiplier]

stances:
  balanced: {}
  offensive: {attack: advantage, defense: disadvantage}
  defensive: {attack: disadvantage, defense: advantage}

# An attack or an Ability with such a word in its name must give its type.
types_in_names: {psychic: psychic, mind: psychic, mental: psychic, telepathic: psychic}
