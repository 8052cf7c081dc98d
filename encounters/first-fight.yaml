# Scuffle coaches whoever opens this one, a line at a time.
name: A first fight
rules: express
notes: Two heroes catch a pair of thieves in a warehouse.
heroes:
  - {name: Maya, stamina: 14, agility: 3, attacks: Hammer +5 7}
  - {name: Rook, stamina: 16, armor: 2, attacks: Shield Bash +4 5}
villains:
  - {name: Brute, stamina: 20, armor: 3, agility: 1, attacks: Crowbar +4 5}
  - {name: Lookout, stamina: 12, armor: 1, agility: 2, attacks: Sling +3 3 ranged}
