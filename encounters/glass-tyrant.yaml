# Fighting Gods and Winning. A Tier 1 team that has done its homework, against a Tier 3 villain.
format: 1
name: The Glass Tyrant
rules: gods
assets: [cathedral bell, falling scaffold]
notes: Plain blows barely scratch her. Spend the gear and the Intel on Exploits.
combatants:
  - name: Tumbler
    side: heroes
    stamina: 16
    defense: 14
    intellect: 4
    will: 3
    attacks: [{name: Bolt Driver, bonus: 5, damage: 7, ranged: true}]
    intel: {The Glass Tyrant: 1}
    gear: [tuning fork mine]
  - name: Sister Static
    side: heroes
    stamina: 14
    defense: 13
    intellect: 3
    will: 4
    drama: 1
    attacks: [{name: Arc Lash, bonus: 5, damage: 2d6, type: electric}]
    intel: {The Glass Tyrant: 2}
  - name: Mule
    side: heroes
    stamina: 22
    defense: 12
    intellect: 1
    will: 2
    armor: 2
    attacks: [{name: Sledge, bonus: 4, damage: 9}]
    intel: {The Glass Tyrant: 1}
    gear: [diamond wedge]
  - name: The Glass Tyrant
    tier: 3
    stamina: 44
    defense: 16
    armor: 2
    turns: 2
    vulnerability: sonic
    attacks:
      - {name: Shard Volley, bonus: 7, damage: 2d6+1, ranged: true}
    notes: A pure, held note cracks her. She has had every bell in the city melted but one.
