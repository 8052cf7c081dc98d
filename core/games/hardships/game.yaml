title: Heroes & Hardships
also_called: [Heroes and Hardships, H&H]
summary: a Combat Track; pools of d10; Wounds
order: track
resolve: manual
resolve_with_pools: pool
harm: wounds

# What a form shows of one of its combatants. A new one is asked for the resolution's `asks` first.
fields: [initiative, ap, shield, attacks, counters, notes]

# The jobs of the key table that come from this game. Other games keep them out of sight.
keys: [skill, aim]

resolutions:
  manual:
    summary: the track alone; the table works out the rest
    fields: [counters]
    asks: [initiative, attacks]
  pool:
    fields: [wound_level, defense, armor, attacks, pools, out_at]
    asks: [wound_level, defense, armor, attacks, pools, initiative]
    settings: [ties, defense_floor, dice_cap, location, death_roll, falter_target]
    harm: wounds
    initiative: 4k3
    actions_have_effects: true
    words:
      advantage: a Benefit
      boost: a Benefit
      disadvantage: a Hardship
      decrease: a Hardship
      aiming: a Benefit to attack for each AP

# A tick of 1 or 2 never reaches a Wound Level, so here these stock conditions cause an Injury.
stock:
  poisoned: {injuries: 1}
  burning: {injuries: 1}
  bleeding: {injuries: 1}

# Words that a GM may give as a condition or as a damage type, and what to write instead.
mistaken:
  wound(s|ed)?: count WHO Wounds N adds that many, and -N takes them off
  injur(y|ies|ed): count WHO Injuries N adds that many, and -N takes them off
  hardships?|benefits?: a roll takes hardships=N and benefits=N, and a condition makes them last, as
    in 'dazed attack=hardship'
  head|torso|chest|body|(left |right )?(arm|leg)s?: Armor is one number for the whole body, as in
    'physical 3'; an attack or a hit takes location=

# The game's own text gives the costs that are marked as published. The other costs, and what
# each action does to a pool, are from a fan companion: the manual credits it.
actions:
  Aim: {ap: 1, attacks: false, usual_range: 1-5, published: true}
  Block/Parry: {ap: 1, reaction: true, published: true, rolls: [parry, block, block/parry, melee]}
  Interact: {ap: 2, attacks: false, published: true}
  Run: {ap: 5, attacks: false, usual_range: 3-5, published: true, lingers: {defense: 3}, next: {attack: -3}}
  Standard Attack: {ap: 3, published: true}
  Assist: {ap: 2, attacks: false}
  Called Shot: {ap: 4, hardships: 1}
  Cast Carefully: {ap: 5}
  Cast Quickly: {ap: 2}
  Cast Spell or Activate Power: {ap: 3}
  Cautious Attack: {ap: 3, hardships: 1, lingers: {base_defense: 5, reactions: 2}}
  Change Posture: {ap: 1, attacks: false, clears: prone, also_called: [stand, stand up, get up]}
  Charge: {ap: 5, hardships: 1, damage: double, lingers: {base_defense: -5, reactions: -1}}
  Consider: {ap: 1, attacks: false, usual_range: 1-5}
  Counterstrike: {ap: 3, reaction: true, hardships: 2, rolls: [melee], strikes: true}
  Defensive Disarm: {ap: 4, reaction: true}
  Defensive Disengage: {ap: 3, usual_range: 3-5, reaction: true}
  Defensive Maneuver: {ap: 2, reaction: true}
  Delay: {ap: 1, attacks: false, usual_range: 1-5}
  Disengage: {ap: 1, attacks: false, usual_range: 1-5}
  Dispel: {ap: 2, reaction: true}
  Dispel Effect: {ap: 2}
  Distract: {ap: 2}
  Dodge: {ap: 1, reaction: true, rolls: [dodge]}
  Drag: {ap: 1, usual_range: 1-3}
  Draw & Attack: {ap: 5, hardships: 1}
  Draw & Move: {ap: 3, attacks: false}
  Full Defense: {ap: 5, attacks: false, lingers: {base_defense: 10, reactions: 5}}
  Grapple: {ap: 3}
  Hit & Run: {ap: 4, modifier: -3}
  Interact Quickly: {ap: 1, attacks: false}
  Interrupt: {ap: 5}
  Lunge: {ap: 4, modifier: -3}
  Move: {ap: 1, attacks: false, usual_range: 1-5}
  Off-Hand Attack: {ap: 3, hardships: 1, damage: half}
  Offensive Disarm: {ap: 4}
  Offensive Maneuver: {ap: 4}
  Opportunity Attack: {ap: 3, reaction: true, hardships: 1}
  Penetrate: {ap: 2}
  Rally: {ap: 3}
  Reckless Attack: {ap: 4, benefits: 3, lingers: {base_defense: -5, reactions: -1}}
  Reload: {ap: 3, attacks: false}
  Reload Slow: {ap: 5, attacks: false}
  Run & Gun: {ap: 4, modifier: -3}
  Rushed Attack: {ap: 2, hardships: 1}
  Set: {ap: 2, attacks: false, lingers: {reactions: 2}}
  Split-Attack: {ap: 5}
  Spray & Suppress: {ap: 5}
  Strafe: {ap: 2, reaction: true, modifier: -3, rolls: [strafe, dodge, parry, block, melee]}
  Sunder: {ap: 3}
  Take Attack: {ap: 2, reaction: true}
  Tend to Injuries: {ap: 4, attacks: false}
  Tend to Wounds: {ap: 4, attacks: false}
  Trip: {ap: 4}
  Two-Weapon Attack: {ap: 5, hardships: 2}
  Whirlwind Attack: {ap: 5}
