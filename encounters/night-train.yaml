# A mix: the Combat Track decides who acts, opposed rolls decide who is hit, and Tiers apply.
format: 1
name: The night train
rules: express
order: track
assets: [overhead power line]
house_rules: {initiative: d20+2}
notes: The fight is on the roof. The stowaway stays out of the players' view until he acts.
reminders:
  - {text: Tunnel! Duck or take 1d6, at: 8, every: 8}
combatants:
  - name: Vesper
    side: heroes
    tier: 2
    stamina: 16
    agility: 4
    will: 3
    drama: 2
    armor: 2
    attacks: [{name: Moon Blade, bonus: 5, damage: 2d6}]
  - name: Switchback
    side: heroes
    stamina: 14
    agility: 3
    will: 2
    intellect: 3
    drama: 1
    shield: true
    attacks: [{name: Rivet Gun, bonus: 4, damage: 6, ranged: true}]
    intel: {The Conductor: 1}
    gear: [magnet clamp]
  - name: The Conductor
    tier: 2
    stamina: 26
    agility: 2
    will: 3
    armor: 3
    initiative: 15
    vulnerability: cold
    attacks: [{name: Steam Fist, bonus: 5, damage: 6}]
  - {name: Stoker, count: 2, stamina: 5, agility: 1, attack_bonus: 2, attacks: [{name: Shovel, damage: 3}]}
  - {name: Stowaway, stamina: 6, agility: 3, attack_bonus: 3, ap: 6, hidden: until-acts, attacks: [pistol]}
