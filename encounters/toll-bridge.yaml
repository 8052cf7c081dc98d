# Heroes & Hardships. The table rolls the dice; Scuffle keeps the Combat Track.
format: 1
name: The toll bridge
rules: hardships
actions: {Taunt: 2}
notes: The toll has tripled since morning. The bandits run once their chief is down.
reminders:
  - {text: The rotten middle span gives way, at: 15}
combatants:
  - name: Ysolde
    side: heroes
    shield: true
    attacks: [{name: Arming Sword}]
    counters: {Injuries: 0, Wounds: 0}
  - name: Brother Odo
    side: heroes
    attacks: [{name: Quarterstaff}]
    counters: {Injuries: 0, Wounds: 0}
  - name: Wren
    side: heroes
    attacks: [{name: Shortbow, ranged: true}, {name: Dagger}]
    counters: {Injuries: 0, Wounds: 0}
  - name: Mother Tallow
    initiative: 21
    shield: true
    attacks: [{name: Cleaver}]
    out_at: 3
    notes: Opens with a Taunt.
  - name: Bandit
    count: 2
    initiative: 2d10+3
    attacks: [{name: Spear}, {name: Sling, ranged: true}]
    out_at: 1
