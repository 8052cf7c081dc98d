title: Fighting Gods and Winning
also_called: [Fighting Gods]
summary: Boosts, Tiers and Exploits
order: picks
resolve: stack

# What a form shows of one of its combatants. A new one is asked for the resolution's `asks` first.
fields: [tier, stamina, defense, armor, attacks, powers, attack_bonus, might, intellect,
  vulnerability, immune, turns, gear, notes]

# The jobs of the key table that come from this game. Other games keep them out of sight.
keys: [tag, prep, recover, aim]

resolutions:
  stack:
    fields: [stamina, attack_bonus, might, defense, tier]
    asks: [tier, stamina, defense, attacks]
    settings: [assets, tier_damage, defense_per_tier, exploit_dice, crit_multiplier]

# These act in every game, and count towards the cap of three in this order.
conditions:
  suppressed: {attack: decrease, defense: decrease}
  afraid: {attack: decrease}
  dampened: {attack: decrease}
  aiming: {attack: boost}

other_names: {scared: afraid, feared: afraid, fear: afraid, suppress: suppressed}

# An attack or an Ability with such a word in its name must give its type.
types_in_names: {psychic: psychic, mind: psychic, mental: psychic, telepathic: psychic}
