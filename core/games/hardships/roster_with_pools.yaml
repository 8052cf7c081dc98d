# Heroes & Hardships with pools: add "Marsh Reaver" count=3
rules: hardships
resolve: pool
combatants:
  - name: Marsh Reaver
    wound_level: 11
    defense: 10
    out_at: 1
    initiative: 4k2
    attacks: [Hatchet 4k3 4 slashing, Throwing Axe 4k3 3 slashing thrown]
  - name: Keep Crossbowman
    wound_level: 11
    defense: 10
    armor: 2
    out_at: 1
    initiative: 4k2
    attacks: [Crossbow 5k3 6 piercing ranged, Knife 3k3 2 piercing]
  - name: Oathbound Knight
    wound_level: 17
    defense: 12
    armor: {physical: 5, bludgeoning: 3}
    shield: true
    initiative: 5k3
    pools: {block: 6k3, resilience: 6k3, falter: 5k3}
    attacks: Longsword 7k4 6 slashing
  - name: Cave Troll
    wound_level: 22
    wound_threshold: 3
    defense: 8
    armor: 4
    initiative: 3k2
    pools: {resilience: 7k4, falter: 6k4}
    attacks: Tree Trunk 6k4 9 bludgeoning 5 AP
  - name: Sellsword
    side: heroes
    wound_level: 14
    defense: 12
    armor: 2
    initiative: 5k3
    counters: {Fate: 2}
    pools: {dodge: 4k2, resilience: 5k3, falter: 4k3}
    attacks: Falchion 5k3 5 slashing
