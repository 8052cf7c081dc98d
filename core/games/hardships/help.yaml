# What the screen says to a newcomer. The manual's glossary is written from this too.
attack:
  pool: The attacker rolls a pool against Base Defense, or against the target's reaction.
  manual: Your table rolls the dice. Tell Scuffle whether it hit, and what harm it did.

symbols:
  ✚ ●: A Wound, and an Injury
  −3 −d10: What their Injuries and Wounds take off each roll
  ◌: Where the action that you are choosing would put them on the track

terms:
  AP: Action Points. Each action adds its cost to the total of whoever takes it.
  Combat Track: The order of play. Whoever has spent the fewest AP acts next.
  Pool: Dice such as 5k3, which rolls five d10 and adds up the best three.
  Base Defense: What an attack must meet when the target does not react.
  Reaction: What a target does about an attack, such as a parry or a dodge. It costs them AP.
  Counterstrike: A reaction that hits the attacker if it beats their roll.
  Take Attack: An ally pays AP to be attacked in the target's place.
  Strafe: A dodge, block or parry that is made at −3.
  LoS: Levels of Success. The attack's lead over the defense, plus its damage, less armor.
  Wound Level: The LoS that cause a Wound. Half of it causes an Injury, and double is mortal.
  Injury: A lesser hurt. Each takes 3 off their rolls.
  Wound: A grave hurt. It hinders their rolls with a Hardship, and calls for a Falter Roll.
  Wound Threshold: How many Wounds they can take before a Death Roll.
  Benefit: One more die is rolled, though no more are kept.
  Hardship: A d10 is rolled and taken off the total.
  Falter Roll: Follows a Wound. If it fails, they lose turns.
  Death Roll: Follows a mortal hit, or more Wounds than their Wound Threshold.
  Fate: Points that buy a Benefit each.

hints:
  wound_level: How hard they are to wound. About 11 suits a thug, and 15 a hardy hero.
  defense: Base Defense, which an attack must meet if they do not react. Left blank, it is 10.
  armor: Taken off each hit, such as 2.
  attacks: >-
    A name, a pool and the damage, with commas between attacks: Axe 5k3 4, Bow 6k3 3 ranged,
    Dagger 5k3 2 inflict poisoned for 3 rounds
  pools: >-
    Their other rolls, such as: dodge 4k2, parry 5k3, resilience 5k3, falter 4k3. Without one, you
    type the total that was rolled.
  initiative: A number, or a pool such as 4k3. It settles who goes first on a tie.
