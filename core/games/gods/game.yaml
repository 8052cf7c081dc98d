title: Fighting Gods and Winning
also_called: [Fighting Gods]
summary: Boosts, Tiers and Exploits
order: picks
resolve: stack

# What a form asks about one of its combatants, after the name, side and count.
fields: [tier, stamina, defense, armor, attacks, powers, attack_bonus, might, intellect,
  vulnerability, immune, turns, gear, notes]

resolutions:
  stack:
    fields: [stamina, attack_bonus, might, defense, tier]
    settings: [assets, tier_damage, defense_per_tier, exploit_dice, crit_multiplier]

# These act in every game, and count towards the cap of three in this order.
conditions:
  suppressed: {attack: decrease, defense: decrease}
  afraid: {attack: decrease}
  dampened: {attack: decrease}
  aiming: {attack: boost}
