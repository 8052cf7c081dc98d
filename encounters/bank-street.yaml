# A rescue in four places: get the passengers off a burning bus before the gang gets away.
name: Bank Street
rules: gods
notes: >-
  A bus has crashed outside the bank, and is on fire. Get the passengers off before they burn,
  and stop Ledger before he slips away in round 5.

places:
  street: {assets: [hydrant (2 uses)]}
  bus: {inflict: scorched}
  roof: {boost: high ground, assets: [water tower (1 use)]}
  vault: {decrease: darkness, assets: [blast door]}

conditions:
  scorched: 1 fire damage

triggers:
  - {rescued: Passenger, say: The bus is empty, do: [drama heroes 1]}
  - {at: 3, say: The sniper packs up, do: [leave sniper]}
  - {at: 5, say: The vault is empty, do: [leave ledger]}
  - {fled: Ledger, win: villains}
  - {out: Passenger, win: villains}

combatants:
  - name: Kestrel
    side: heroes
    place: street
    stamina: 16
    agility: 3
    intellect: 2
    drama: 1
    attacks: [Talons +5 1d6+3, Dart +4 1d6 ranged]
  - name: Girder
    side: heroes
    place: street
    stamina: 24
    armor: 3
    might: 4
    drama: 1
    attacks: [Haymaker +5 1d8+4, {name: Shockwave, bonus: 4, damage: 2d4, area: true, recharge: 2}]
  - {name: Passenger, count: 3, bystander: true, place: bus, stamina: 5}
  - name: Ledger
    place: vault
    stamina: 10
    tier: 2
    defense: 12
    attacks: Cane +5 1d6+2
  - {name: Sniper, place: roof, stamina: 8, defense: 12, attacks: Rifle +4 1d8 ranged}
  - {name: Robber, count: 2, place: street, stamina: 6, defense: 11, attacks: Crowbar +3 1d6}
