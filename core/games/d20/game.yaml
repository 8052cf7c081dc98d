title: The d20 game
also_called: [5e, SRD, fifth edition, dnd, dnd5e, D&D, D&D 5e]
summary: rolled Initiative; d20 against AC; saves
order: initiative
resolve: d20
lends_its_roster: false

# What a form shows of one of its combatants. A new one is asked for the resolution's `asks` first.
fields: [stamina, ac, initiative, attacks, multiattack, saves, powers, resist, immune,
  vulnerability, nonmagical, notes]

resolutions:
  d20:
    fields: [stamina, ac, saves, nonmagical]
    asks: [stamina, ac, initiative, attacks]
    health: hit_points
    words: {boost: Advantage, decrease: Disadvantage}
    tactics:
      - Initiative is rolled anew for each fight, unless this one has begun.
      - They use the attack and target that take the largest share of someone's hit points.
      - They make all of a Multiattack. The fallen make death saves, and are not attacked.
      - Nobody moves, takes cover, grapples, or does what is only text on their sheet.
    terms:
      Stamina: hit points
      Stress: damage
      Defense: AC
      Disadvantage to Defense: attackers have Advantage
      Advantage to Defense: attackers have Disadvantage
      Death Roll: death save
      Might: Str
      Agility: Dex

# What a field cannot say is in conditions.py, and the text here tells the GM of it.
stock:
  asleep: {defense: disadvantage, text: "fails Str and Dex saves; melee hits crit"}
  blinded: {attack: disadvantage, defense: disadvantage}
  charmed: {text: cannot harm the charmer}
  concentrating: {text: damage calls for a Con save to keep it}
  deafened: {text: cannot hear}
  dodging: {defense: advantage, text: "Advantage on Dex saves, until their next turn"}
  exhaustion:
    text: "see its counter; at 3, Disadvantage on attacks and saves; at 6, dead"
  frightened: {attack: disadvantage}
  grappled: {defense: null, move: false}
  hasted: {attack: null, defense: 2, text: "one more action; Advantage on Dex saves"}
  incapacitated: {}
  invisible: {attack: advantage, defense: advantage}
  paralyzed: {skip: true, defense: disadvantage, text: "fails Str and Dex saves; melee hits crit"}
  petrified:
    skip: true
    defense: disadvantage
    resist: [all]
    immune: [poison, poisoned]
    text: fails Str and Dex saves
  poisoned: {damage: null, type: null, attack: disadvantage}
  prone:
    attack: disadvantage
    defense: null
    text: attackers have Advantage in melee, and Disadvantage from afar
  restrained:
    {move: false, attack: disadvantage, defense: disadvantage, text: Disadvantage on Dex saves}
  shielded: {armor: null, defense: 5}
  stable: {text: makes no death saves}
  stunned: {skip: true, defense: disadvantage, text: fails Str and Dex saves}
  surprised: {skip: true, text: for their first turn}
  unconscious: {skip: true, defense: disadvantage, text: "fails Str and Dex saves; melee hits crit"}

# Like a bow, an attack with such a name is ranged unless it says melee.
ranged: [dart, bolt, firebolt, blast, ray, beam]

# An attack with such a word in its name must give its type.
types_in_names:
  {acid: acid, cold: cold, frost: cold, fire: fire, fireball: fire, eldritch: force,
  lightning: lightning, necrotic: necrotic, poison: poison, psychic: psychic, radiant: radiant,
  thunder: thunder}

other_names:
  {dodge: dodging, exhausted: exhaustion, feared: frightened, fear: frightened, scared: frightened,
  stabilized: stable, stabilised: stable}

# Words that a GM may give as a condition or as a damage type, and what to write instead.
mistaken:
  legendary resist\w*: write 'Legendary Resistance 3/day' under 'powers'
  death ?(save|fail)\w*: death-roll makes a death save, and its counters are Successes and Failures
  exhaust(ion|ed) (level )?[0-9]: its levels are a counter, as in 'set WHO counters=Exhaustion:2'
