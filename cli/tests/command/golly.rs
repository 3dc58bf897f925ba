//! lifebits against `bgolly`, on random rules and on the patterns of Debian's `golly` package.
//!
//! Both programs write the bounding box as RLE, so cells are compared as text, and no reader of
//! ours stands between them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use lifebits::{Board, StateRule};
use tempfile::TempDir;

const COLLECTION: &str = "/usr/share/golly/Patterns";

/// The few macrocell files with more cells than this are compared only by their populations.
const MOST_CELLS_AS_TEXT: u64 = 20_000_000;

fn files_ending(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("Golly's patterns should be installed") {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_ending(&path, endings));
        } else if endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)) {
            files.push(path);
        }
    }
    files.sort();
    files
}

fn try_lifebits(file: &Path, flags: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifebits"));
    command.arg("run").arg(file).args(flags.split(' '));
    command.output().unwrap()
}

fn lifebits(file: &Path, flags: &str) -> String {
    let output = try_lifebits(file, flags);
    assert!(output.status.success(), "{file:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The file of type `extension` that bgolly saves `generations` after the file's own, `start`.
fn bgolly(file: &Path, start: u64, generations: u64, extension: &str) -> String {
    let folder = TempDir::new().unwrap();
    let saved = folder.path().join("saved").with_extension(extension);
    let has_tree = extension == "mc"
        || [".mc", ".mc.gz"].iter().any(|it| file.to_string_lossy().ends_with(it));
    let algorithm = match has_tree {
        _ if file.to_string_lossy().contains("Generations") => "Generations",
        true => "HashLife",
        false => "QuickLife",
    };
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", algorithm]);
    command.args(["-m", &(start + generations).to_string(), "-i", &generations.to_string()]);
    command.arg("-o").arg(&saved).arg(file);
    let output = command.output().expect("bgolly should be installed");
    fs::read_to_string(saved).unwrap_or_else(|_| panic!("{file:?}: {output:?}"))
}

/// An RLE file's size and runs, without its comments, rule or line breaks.
fn cells(rle: &str) -> String {
    let lines = rle.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(", rule").next().unwrap()).collect()
}

fn assert_same_cells(file: &Path, start: u64, generations: u64) {
    let ours = lifebits(file, &format!("-g {generations} -o -"));
    let theirs = bgolly(file, start, generations, "rle");
    assert!(cells(&ours) == cells(&theirs), "{file:?} differs after {generations} generations");
}

/// Compares each file that lifebits opens, and returns how many those were. For the others, it
/// returns how many were refused for their rule, or have too many cells.
fn compare_all(endings: &[&str], generation_counts: &[u64]) -> (usize, [usize; 2]) {
    let (mut compared, mut refused) = (0, [0; 2]);
    for file in files_ending(Path::new(COLLECTION), endings) {
        let opened = try_lifebits(&file, "-g 0 --json");
        let said = String::from_utf8_lossy(&opened.stderr);
        if !opened.status.success() {
            assert!(opened.status.code() == Some(1) && said.contains("rule \""), "{said}");
            refused[0] += 1;
        } else if said.is_empty() == file.ends_with("line-puffer-unstable.rle") {
            panic!("only the one file with two patterns should get a warning: {file:?}: {said}");
        } else if !has_history_states(&file) {
            let report: serde_json::Value = serde_json::from_slice(&opened.stdout).unwrap();
            let start = report["generation"].as_u64().unwrap();
            if report["population"].as_u64().unwrap() > MOST_CELLS_AS_TEXT {
                refused[1] += 1;
                continue;
            }
            generation_counts.iter().for_each(|&count| assert_same_cells(&file, start, count));
            compared += 1;
        }
    }
    (compared, refused)
}

/// bgolly would keep LifeHistory's dead states, and so write other runs.
fn has_history_states(file: &Path) -> bool {
    String::from_utf8_lossy(&fs::read(file).unwrap()).contains("rule = LifeHistory")
}

// The counts are those of Golly 3.3. They keep a reader that refuses too much from passing.

#[test]
#[ignore = "needs Debian's golly package"]
fn rle_files_on_the_plane_and_on_grids_give_gollys_cells() {
    assert_eq!(compare_all(&[".rle", ".rle.gz"], &[1, 37, 1000]), (174, [94, 0]));
}

#[test]
#[ignore = "needs Debian's golly package"]
fn macrocell_and_life_105_files_give_gollys_cells() {
    assert_eq!(compare_all(&[".mc", ".mc.gz", ".lif"], &[37]), (27, [6, 2]));
}

#[test]
#[ignore = "needs Debian's golly package"]
fn mcells_generations_files_give_gollys_cells() {
    let files = files_ending(&Path::new(COLLECTION).join("Generations"), &[".mcl"]);
    assert_eq!(files.len(), 15);
    for file in files {
        [1, 60].into_iter().for_each(|count| assert_same_cells(&file, 0, count));
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn mcell_files_land_where_golly_puts_them() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("life.mcl");
    for board in ["", "#BOARD 10x8\n", "#BOARD 11x9\n#WRAP 1\n", "#BOARD 9x8\n#WRAP 0\n"] {
        for runs in [".2A$2A$.A", "$2.3A$\n#L 2.A2.A$2.B.2A"] {
            let text = format!("#MCell 4.20\n#GAME Life\n#RULE 23/36\n{board}#L {runs}\n");
            fs::write(&file, text).unwrap();
            [1, 7, 12].into_iter().for_each(|count| assert_same_cells(&file, 0, count));
        }
    }
}

/// The population that bgolly's HashLife finds one jump after the file's own generation.
fn bgolly_population(file: &Path, start: u64, jump: u64) -> String {
    let mut command = Command::new("bgolly");
    command.args(["-a", "HashLife", "-M", "2000", "-m", &(start + jump).to_string()]);
    let output = command.args(["-i", &jump.to_string()]).arg(file).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap().replace(',', "");
    let last =
        said.lines().rev().find_map(|line| line.strip_prefix(&format!("{}: ", start + jump)));
    last.unwrap_or_else(|| panic!("{file:?}: {said}")).trim().to_owned()
}

/// bgolly is slow over odd counts, so it jumps by a power of two, saves, and takes one more step.
#[test]
#[ignore = "needs Debian's golly package"]
fn the_hashlife_folder_has_gollys_populations_far_on_and_golly_carries_on_from_our_macrocell() {
    let folder = TempDir::new().unwrap();
    let [theirs, ours] = ["theirs.mc", "ours.mc"].map(|name| folder.path().join(name));
    let report = |file: &Path, flags: String| -> (u64, String) {
        let report: serde_json::Value = serde_json::from_str(&lifebits(file, &flags)).unwrap();
        (report["generation"].as_u64().unwrap(), report["population"].to_string())
    };
    let files = files_ending(&Path::new(COLLECTION).join("HashLife"), &[".mc", ".gz"]);
    for file in &files {
        let name = file.file_name().unwrap().to_str().unwrap();
        let has_name = |starts: &str| starts.split(' ').any(|start| name.starts_with(start));
        let far = 1 << REACHES.iter().find(|(_, starts)| has_name(starts)).unwrap().0;
        let (start, _) = report(file, "-g 0 --json".into());
        fs::write(&theirs, bgolly(file, start, far, "mc")).unwrap();
        let (reached, population) =
            report(file, format!("-g {} --json -o {}", far + 1, ours.display()));
        assert_eq!(population, bgolly_population(&theirs, start + far, 1), "{name}");

        let (_, later) = report(&theirs, "-g 65 --json".into());
        assert_eq!(later, bgolly_population(&ours, reached, 64), "{name} from our file");
    }
    assert_eq!(files.len(), 26);
}

/// The power of two that bgolly reaches in a second or two, by the start of a pattern's name.
const REACHES: [(u32, &str); 6] = [
    (30, "ruler wolfram22"),
    (20, "logarithmic metacatacryst broken-lines wedge-grow"),
    (18, "jagged linear-propagator totalperiodic"),
    (16, "gotts-dots nick-gotts loafer-gun"),
    (14, "demonoid catacryst mosquito5 puzzle unlimited-novelty metapixel"),
    (12, "hashlife-oddity hexadecimal triple-Snark"),
];

#[test]
#[ignore = "needs Debian's golly package"]
fn golly_carries_on_from_our_files_to_the_same_cells_in_the_same_place() {
    let folder = TempDir::new().unwrap();
    let [start, saved, tree] =
        ["start.rle", "saved.rle", "tree.mc"].map(|name| folder.path().join(name));
    let long_comment = "x = 1, y = 1, rule = B2/S 3o! ".repeat(1000);
    let pattern = "#CXRLE Pos=-300,41 Gen=5\nx = 7, y = 3\nbo$3bo$2o2b3o!";
    fs::write(&start, format!("#C {long_comment}\n{pattern}")).unwrap();
    for world in [
        "--edges unbounded",
        "--rule B36/S23",
        "--size 31x20",
        "--size 20x31",
        "--size 33x17 --edges torus",
        "--size 16x24 --edges torus --rule B36/S23",
        "--size 16x13 --edges klein+1 --rule B3/S23-a4i",
        "--size 15x12 --edges torus-sides-17",
        "--size 13x13 --edges sphere",
    ] {
        fs::write(&saved, lifebits(&start, &format!("{world} -g 40 -o -"))).unwrap();
        let expected = lifebits(&start, &format!("{world} -g 140 -o -"));
        assert_eq!(cells(&bgolly(&saved, 45, 100, "rle")), cells(&expected), "{world}");

        fs::write(&tree, lifebits(&start, &format!("{world} -g 40 -o - --format mc"))).unwrap();
        assert_eq!(cells(&bgolly(&tree, 45, 100, "rle")), cells(&expected), "{world} as macrocell");

        // Only as a macrocell file does bgolly save a position.
        fs::write(&tree, bgolly(&saved, 45, 100, "mc")).unwrap();
        let position = |rle: &str| rle.lines().next().map(str::to_owned);
        assert_eq!(position(&lifebits(&tree, "-g 0 -o -")), position(&expected), "{world}");
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn each_program_carries_on_from_the_others_b0_torus() {
    let folder = TempDir::new().unwrap();
    let [start, saved] = ["start.rle", "saved"].map(|name| folder.path().join(name));
    for rule in ["B0123478/S01234678", "B013/S23"] {
        fs::write(&start, format!("x = 7, y = 3, rule = {rule}:T14,11\nbo$3bo$2o2b3o!")).unwrap();
        (1..5).for_each(|generations| assert_same_cells(&start, 0, generations));
        // bgolly's HashLife takes only those B0 rules that have S8.
        let formats = [(4, "rle"), (5, "rle"), (5, "mc")];
        for (stop, format) in formats.into_iter().take(2 + usize::from(rule.ends_with('8'))) {
            let saved = saved.with_extension(format);
            fs::write(&saved, lifebits(&start, &format!("-g {stop} -o - --format {format}")))
                .unwrap();
            let expected = cells(&bgolly(&start, 0, 9, "rle"));
            assert_eq!(
                cells(&bgolly(&saved, stop, 9 - stop, "rle")),
                expected,
                "{rule} {stop} {format}"
            );
        }
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn golly_carries_on_from_our_generations_tubes_and_b0_planes() {
    let folder = TempDir::new().unwrap();
    for (name, rule) in [
        ("Generations", "345/2/40"),
        ("Generations", "/2/3:K31*,20"),
        ("Generations", "345/2/4:P0,21"),
        ("Life", "B36/S23:T15,0"),
        ("Life", "B013568/S01"),
    ] {
        let [start, saved] =
            ["start", "saved"].map(|it| folder.path().join(format!("{name}-{it}.rle")));
        fs::write(&start, format!("x = 7, y = 3, rule = {rule}\nbo$3bo$2o2b3o!")).unwrap();
        fs::write(&saved, lifebits(&start, "-g 31 -o -")).unwrap();
        assert_eq!(
            cells(&bgolly(&saved, 31, 20, "rle")),
            cells(&lifebits(&start, "-g 51 -o -")),
            "{rule}"
        );
    }
}

/// Coin tosses that the seed decides.
fn tosses(seed: u64) -> impl FnMut() -> bool {
    let (soup, mut next) = (Board::soup(4096, 1, seed, 0.5).unwrap(), 0..);
    move || soup.get(next.next().unwrap(), 0)
}

/// A random rule of each family, spelt without the help of our printer. None has B0.
fn random_rules(seed: u64) -> [String; 8] {
    let mut toss = tosses(seed);
    let mut some_of = |choices: &str| String::from_iter(choices.chars().filter(|_| toss()));
    let mut counts = |all: &str| format!("B{}/S{}", some_of(&all[1..]), some_of(all));
    let [life_like, hexagonal, von_neumann] =
        [counts("012345678"), counts("0123456") + "H", counts("01234") + "V"];

    let letters = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];
    let [birth, survival]: [String; 2] = [(); 2].map(|()| {
        let terms = (1..).zip(letters).map(|(count, all)| (count, some_of("-"), some_of(all)));
        terms.map(|(count, minus, letters)| format!("{count}{minus}{letters}")).collect()
    });

    let mut number = |bits| (0..bits).fold(0, |number, _| 2 * number + usize::from(toss()));
    let base64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let [small_map, medium_map, map] = [6, 22, 86].map(|digits| {
        // The first bit is B0, and the last four are spare.
        let digit = |place| match place {
            1 => number(5),
            _ if place == digits => number(2) << 4,
            _ => number(6),
        };
        let digits = (1..=digits).map(digit).map(|digit| char::from(base64[digit]));
        format!("MAP{}", String::from_iter(digits))
    });
    let (isotropic, wolfram) = (format!("B{birth}/S{survival}"), format!("W{}", 2 * number(7)));
    [life_like, hexagonal, von_neumann, isotropic, small_map, medium_map, map, wolfram]
}

/// Runs a soup in both programs, and compares the cells and the rule that each saves.
fn assert_same_soup(rule: &str, (width, height): (usize, usize), seed: u64) {
    let soup = Board::soup(width, height, seed, 0.4).unwrap().to_string();
    let runs = soup.replace('.', "b").replace('O', "o").replace('\n', "$\n");
    let folder = TempDir::new().unwrap();
    let has_states = rule.split(':').next().unwrap().parse::<StateRule>().unwrap().states() > 2;
    let file = folder.path().join(if has_states { "Generations.rle" } else { "soup.rle" });
    fs::write(&file, format!("x = {width}, y = {height}, rule = {rule}\n{runs}!")).unwrap();

    let (ours, theirs) = (lifebits(&file, "-g 7 -o -"), bgolly(&file, 0, 7, "rle"));
    assert!(cells(&ours) == cells(&theirs), "{rule} differs on the soup of seed {seed}");
    let saved = |rle: &str| rle.split_once("rule = ").unwrap().1.lines().next().map(str::to_owned);
    // Golly keeps the notation that it was given, even for a rule that is really Life-like.
    let is_life_like = |text: &str| text.parse::<StateRule>().unwrap().rule().masks().is_some();
    if !rule.contains(['H', 'V', 'W']) || !is_life_like(rule.split(':').next().unwrap()) {
        assert_eq!(saved(&ours), saved(&theirs), "{rule}");
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn random_rules_of_each_family_give_gollys_cells_and_spelling_on_each_grid() {
    let oblong = [
        "",
        ":",
        ":T",
        ":P70,12",
        ":T70,12",
        ":T70+0,12",
        ":T70+5,12",
        ":T70-141,12",
        ":T70,12+1",
        ":T70,12-5",
        ":K70*,12",
        ":K70,12*",
        ":K70,12",
        ":K70*+1,12",
        ":K70,12*-3",
        ":C70,12",
        ":T0,12",
        ":T70,0",
        ":P0,13",
        ":P71,0",
    ];
    let others = [(":S67", (67, 67)), (":K9*+1,65", (9, 65)), (":c5", (5, 5)), (":C1,9", (1, 9))];
    let grids = oblong.map(|suffix| (suffix, (70, 12))).into_iter().chain(others);
    for (seed, (suffix, size)) in (0..).zip(grids) {
        for rule in random_rules(seed) {
            assert_same_soup(&format!("{rule}{suffix}"), size, seed);
        }
        let [life_like, hexagonal, _, isotropic, .., map, _] = random_rules(seed);
        for (rule, states) in [(&life_like, 3), (&hexagonal, 4), (&isotropic, 7), (&map, 30)] {
            let rule = StateRule::new(rule.parse().unwrap(), states).unwrap();
            assert_same_soup(&format!("{rule}{suffix}"), size, seed);
        }
        if suffix.is_empty()
            || suffix.contains("0,1") && !suffix.contains('7')
            || suffix.ends_with(",0")
        {
            for rule in [life_like.replace('8', ""), life_like.replace('8', "") + "8", isotropic] {
                assert_same_soup(&format!("B0{}{suffix}", &rule[1..]), size, seed);
            }
        }
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn short_spellings_mean_what_they_do_in_golly() {
    for rule in ["B3/23", "23/B3", "3/S23", "S23/3", "S23", "B2", "B2-3/S", "B3_S2-i34q"] {
        assert_same_soup(rule, (20, 20), 0);
    }
}
