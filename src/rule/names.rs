//! Rules that people know by name.

use alloc::string::String;

/// Each name is in small letters, without spaces or punctuation.
const RULES: &[(&str, &str)] = &[
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("antilife", "b0123478/s01234678"),
    ("assimilation", "b345/s4567"),
    ("banners", "2367/3457/5"),
    ("bloomerang", "234/34678/24"),
    ("bombers", "345/24/25"),
    ("briansbrain", "/2/3"),
    ("caterpillars", "124567/378/4"),
    ("coagulations", "b378/s235678"),
    ("conway", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("coral", "b3/s45678"),
    ("dayandnight", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("dotlife", "b3/s023"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("faders", "2/2/25"),
    ("fireworks", "2/13/21"),
    ("flock", "b3/s12"),
    ("fredkin", "b1357/s02468"),
    ("frogs", "12/34/3"),
    ("gameoflife", "b3/s23"),
    ("gnarl", "b1/s1"),
    ("highlife", "b36/s23"),
    ("honeylife", "b38/s238"),
    ("justfriends", "b2-a/s12"),
    ("lava", "12345/45678/8"),
    ("leaplife", "b2n3/s23-q"),
    ("life", "b3/s23"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("lowdeath", "b368/s238"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("persianrug", "b234/s"),
    ("pseudolife", "b357/s238"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
    ("serviettes", "b234/s"),
    ("spirals", "2/234/5"),
    ("stains", "b3678/s235678"),
    ("starwars", "345/2/4"),
    ("sticks", "3456/2/6"),
    ("swirl", "23/34/8"),
    ("tlife", "b3/s2-i34q"),
    ("transers", "345/26/5"),
    ("vote", "b5678/s45678"),
    ("walledcities", "b45678/s2345"),
    ("worms", "3467/25/6"),
];

/// Parts of the names of well-known rule tables.
const TABLES: [&str; 13] = [
    "banks",
    "bylloop",
    "choureggia",
    "codd",
    "devore",
    "evoloop",
    "hutton32",
    "jvn29",
    "langtons",
    "margolus",
    "nobili32",
    "turmite",
    "wireworld",
];

const MARKS: [char; 5] = ['-', '_', '&', '\'', '’'];

/// The counts of the rule that has this name, which is in small letters.
pub fn counts(name: &str) -> Option<&'static str> {
    // Marks may join a name's words, but `Conway--` is another rule than Conway's.
    let name = plain(Some(name).filter(|name| name.trim_matches(MARKS) == *name)?);
    RULES.iter().find(|rule| rule.0 == name).map(|rule| rule.1)
}

pub fn is_table(name: &str) -> bool {
    let name = plain(name);
    TABLES.iter().any(|part| name.contains(part))
}

fn plain(name: &str) -> String {
    name.replace(MARKS, "")
}
