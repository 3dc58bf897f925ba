//! `analyse` and `census`.

use serde_json::{Value, json};

use crate::Folder;

#[test]
fn analyse_reports_every_key_and_names_what_it_knows() {
    let folder = Folder::new();
    let glider = json!({
        "kind": "spaceship", "start": 0, "period": 4, "displacement": [1, 1], "heat": 4.0,
        "apgcode": "xq4_153", "objects": {"xq4_153": 1}, "population": [5, 5], "mod": 2,
        "volatility": 1.0, "speed": "c/4 diagonal", "growth": null, "reason": null,
    });
    assert_eq!(folder.report("analyze glider.rle"), glider);
    assert!(folder.succeed("analyse glider.rle").contains("xq4_153 (glider)"));

    folder.write("r.rle", "b2o$2o$bo!");
    let unknown = folder.report("analyse r.rle -g 100");
    assert_eq!((&unknown["kind"], unknown.get("objects")), (&json!("unknown"), Some(&Value::Null)));
    assert!(folder.succeed("analyse r.rle -g 100").ends_with("limit of generations (see -g)\n"));
    folder.write("gun.rle", include_str!("../../../examples/patterns/gosper-gun.rle"));
    let gun = folder.succeed("analyse gun.rle");
    assert!(gun.contains("linear") && gun.contains("30 (of its population)"), "{gun}");
    let text = folder.succeed("analyse r.rle");
    let rows =
        Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")));
    assert_eq!(rows[..2], ["kind ash", "start generation 1103"]);
    assert_eq!(rows[4], "xs4_33 8 32.000% block");
}

#[test]
fn each_line_is_what_its_seed_opens_and_the_census_is_their_sum() {
    let (folder, soups) = (Folder::new(), "--symmetry C2_4 --rule B36/S125");
    let search = format!("census --soups 3 --first 9 --prefix x\"y {soups}");
    let (lines, mut sums) = (folder.succeed(&format!("{search} --each")), json!({}));
    for (index, line) in (9..).zip(lines.lines()) {
        let objects =
            &folder.report(&format!("analyse --census-seed x\"y{index} {soups}"))["objects"];
        let expected = json!({"seed": format!("x\"y{index}"), "objects": objects});
        assert_eq!(serde_json::from_str::<Value>(line).unwrap(), expected);
        for (code, count) in objects.as_object().unwrap() {
            sums[code] = json!(sums[code].as_u64().unwrap_or(0) + count.as_u64().unwrap());
        }
    }
    let census = folder.report(&search);
    assert_eq!(
        (&census["soups"], &census["objects"], &census["unresolved"]),
        (&json!(3), &sums, &json!([]))
    );
    assert_eq!(folder.report("run --census-seed a -g 0")["edges"], "unbounded");
    assert_eq!(folder.report("run --census-seed a --size 40x30")["size"], json!([40, 30]));
}

#[test]
fn the_table_has_a_seed_for_rare_objects_and_for_unresolved_soups() {
    let folder = Folder::new();
    let table = folder.succeed("census --soups 2");
    let row = |code| table.lines().find(|row| row.starts_with(code)).unwrap();
    assert!(
        row("xs4_33 ").ends_with("block") && row("xs7_178c ").ends_with("k_lifebits0"),
        "{table}"
    );
    assert!(folder.succeed("census --soups 1 --rule B2/S").contains("unresolved  1: k_lifebits0"));
}

#[test]
fn bad_flags_are_named() {
    let folder = Folder::new();
    folder.fail("census", 2, "--soups");
    folder.fail("census --soups 1 --symmetry C3", 2, "D8_4");
    folder.fail("census --soups 1 --rule B3/S23:T8,8", 2, "unbounded plane");
    folder.fail("census --soups 2^63 --first 2^63", 2, "64 bits");
    folder.fail("census --soups 1 --rule B03/S23", 1, "a census cannot run a B0 rule");
    folder.fail("census --soups 1 -o c.json.gz", 2, "leave out .gz");
    folder.fail("census --soups 1 --rule B2/S34H --symmetry C4_1", 1, "lacks the symmetry C4_1");
    folder.fail("census --patterns glider.rle --prefix a", 2, "cannot be used with");
    folder.fail("census --patterns glider.rle --first 1", 2, "past the last pattern");
    folder.fail("census --soups 1 --max-memory 1M", 1, "--max-memory");
    folder.fail("run glider.rle --symmetry D8_1", 2, "cannot be used with");
    folder.fail("run --census-seed a --seed 1", 2, "cannot be used with");
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_how_to_carry_on_after_the_last_line() {
    use std::io::Read;

    let folder = Folder::new();
    let mut running =
        crate::running::Running::start(&folder, "census --soups 1e12 --first 5 --each");
    running.wait_for_output();
    running.signal(libc::SIGINT);
    let mut lines = String::new();
    running.0.stdout.take().unwrap().read_to_string(&mut lines).unwrap();
    let (done, (status, said)) = (lines.lines().count() as u64, running.wait());
    assert_eq!(status.code(), Some(130));
    let command = format!(
        "lifebits census --soups {} --first {} --prefix",
        1_000_000_000_000 - done,
        5 + done
    );
    assert!(said.contains(&command) && said.ends_with("--each\n"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_reader_that_has_seen_enough_ends_the_search() {
    let outcome = Folder::new().shell("\"$0\" census --soups 1e12 --each | head -n 1");
    assert!(
        outcome.stdout.starts_with(r#"{"seed":"k_lifebits0","objects":{"#)
            && outcome.stderr.is_empty()
    );
}

fn without_time(mut census: Value) -> Value {
    assert!(census["seconds"].take().is_f64());
    census
}

#[test]
fn a_file_is_carried_on_by_its_own_search_and_by_no_other() {
    let folder = Folder::new();
    let whole = without_time(folder.report("census --soups 40 --first 3 --prefix a"));
    let identity = ["rule", "symmetry", "prefix", "first"].map(|key| whole[key].clone());
    assert_eq!(json!(identity), json!(["B3/S23", "C1", "a", 3]));
    let longest = &whole["longest"][0];
    let analysed =
        folder.report(&format!("analyse --census-seed {}", longest["seed"].as_str().unwrap()));
    assert!(longest["lifespan"] == analysed["start"] && whole["largest"][9]["population"].is_u64());

    folder.write("c.json", "");
    for soups in [15, 40, 40] {
        folder.succeed(&format!("census --soups {soups} --first 3 --prefix a -o c.json"));
    }
    let fewer = folder.run("census --soups 15 --first 3 --prefix a -o c.json");
    assert!(fewer.stderr.contains("already has 40 soups, not just 15"));
    let kept = folder.text("c.json");
    assert_eq!(without_time(serde_json::from_str(&kept).unwrap()), whole);
    for (flags, words) in [
        ("--first 4 --prefix a", "first soup is 3 and not 4"),
        ("--first 3", "prefix"),
        ("--first 3 --prefix a --symmetry C2_1", "symmetry"),
        ("--first 3 --prefix a --rule B36/S23", "rule"),
        ("--first 3 --prefix a -g 50", "generations"),
        ("--patterns glider.rle", "patterns"),
    ] {
        folder.fail(&format!("census --soups 50 {flags} -o c.json"), 1, words);
    }
    folder.fail("census --soups 1 -o glider.rle", 1, "no census");
    folder.fail("census --soups 1 -o nowhere/c.json", 1, "nowhere/c.json");
    assert_eq!((folder.text("c.json"), &folder.text("glider.rle")[..]), (kept, crate::GLIDER));
}

#[test]
fn patterns_are_numbered_and_a_bad_one_is_named() {
    let folder = Folder::new();
    let all = "#C Look!\nx = 8, y = 3\n6bo$2o$\nbo3b3o!\n\nb2o$2o$bo!\n3o!\n#C The end.\n";
    folder.write("all.rle", all);
    let found = folder.report("census --patterns all.rle -g 1102");
    assert_eq!((&found["soups"], &found["unresolved"]), (&json!(3), &json!(["1"])));
    assert_eq!(found["diehards"], json!([{"seed": "0", "lifespan": 130}]));
    let windows = format!("\u{feff}{}", all.replace('\n', "\r\n"));
    let input = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let piped = folder.run_with_input("census --patterns - -g 1102 --json", input).stdout;
    assert_eq!(without_time(serde_json::from_str(&piped).unwrap()), without_time(found));
    assert_eq!(folder.report("census --patterns all.rle -g 1103")["longest"][0]["lifespan"], 1103);

    folder.write("mixed.rle", "3o!\nx = 3, y = 1, rule = B36/S23\n3o!\n");
    folder.fail("census --patterns mixed.rle", 1, "pattern 1, from line 2 on: its rule is B36/S23");
    assert_eq!(folder.report("census --patterns mixed.rle --rule B36/S23")["objects"]["xp2_7"], 2);
    folder.write("two.rle", "3o!\r\nx = 3, y = 1\r\n3o! 2o$2o!\r\n");
    folder.fail("census --patterns two.rle", 1, "pattern 1, from line 2 on");
    folder.write("none.rle", "#C Nothing.\n");
    folder.fail("census --patterns none.rle", 1, "no pattern");
}

#[cfg(unix)]
#[test]
fn a_search_outlives_a_kill_and_a_broken_pipeline() {
    use crate::running::{Running, wait_until};

    let folder = Folder::new();
    let kept =
        |name: &str| serde_json::from_slice::<Value>(&std::fs::read(folder.path(name)).ok()?).ok();
    let soups = |name: &str| kept(name).map_or(0, |census| census["soups"].as_u64().unwrap());
    let search = "census --soups 1e12 --threads 1 --rule B3/S13";
    let running = Running::start(&folder, &format!("{search} -o c.json"));
    wait_until(|| folder.path("c.json").exists());
    wait_until(|| (running.signal(libc::SIGUSR1), soups("c.json") > 0).1);
    drop(running);

    // The reader of its output is gone, as Ctrl-C takes the whole of `census | tee log`.
    let mut running = Running::start(&folder, search);
    drop(running.0.stdout.take());
    std::thread::sleep(std::time::Duration::from_secs(1));
    running.signal(libc::SIGINT);
    let (status, said) = running.wait();
    let copy = folder.names().into_iter().find(|name| name.starts_with("lifebits-")).unwrap();
    assert!(status.code() == Some(130) && said.ends_with(&format!("{copy}\n")), "{said}");
    for name in ["c.json", &copy] {
        let search = format!("census --soups {} --rule B3/S13", soups(name) + 5);
        let whole = without_time(folder.report(&search));
        assert_eq!(without_time(folder.report(&format!("{search} -o {name}"))), whole);
    }
}
