//! Generations, tubes and `B0` rules, through the command.

use crate::Folder;

#[test]
fn saving_and_carrying_on_equals_one_run_with_the_same_log() {
    let folder = Folder::new();
    for world in [
        "--soup 90x40 --edges klein --rule 345/2/40",
        "--soup 20x20 --edges unbounded --rule StarWars",
        "--soup 20x9 --rule B013568/S01:T0,12",
    ] {
        let whole = folder.succeed(&format!("run {world} -g 100 -o - --log whole.csv"));
        folder.succeed(&format!("run {world} -g 37 -o a.rle --log log.csv"));
        folder.succeed("run a.rle --to 100 -o a.rle --log log.csv --checkpoint 1h");
        assert_eq!(
            (folder.text("a.rle"), folder.text("log.csv")),
            (whole, folder.text("whole.csv"))
        );
        ["whole.csv", "log.csv"].into_iter().for_each(|log| folder.write(log, ""));
    }
}

#[test]
fn states_go_through_grids_and_pictures() {
    let folder = Folder::new();
    let outcome = folder.run_with_input("run - --rule g3b2s -o -", "[[2,1,0],[2,1,0]]");
    assert_eq!(outcome.stdout, "[[0,2,1],[0,2,1]]\n");
    folder.write("ship.rle", "x = 2, y = 2, rule = Brian's Brain\nBA$BA!");
    let report = folder.report("run ship.rle -g 10 --shift 0,5 --orient flip-left-right");
    assert_eq!(
        (report["rule"].as_str(), report["engine"].as_str()),
        (Some("/2/3"), Some("growing"))
    );
    assert_eq!(report["bounds"].to_string(), "[-11,5,2,2]");
    folder.succeed("run ship.rle -g 2 -o ship.gif --scale 1");
    assert_eq!(crate::pictures::frames(&folder, "ship.gif").len(), 3);
    assert_eq!(folder.report("analyse ship.rle")["kind"], "spaceship");
}

#[test]
fn what_does_not_fit_is_refused_before_an_endless_run() {
    let folder = Folder::new();
    for (flags, words) in
        [("-o a.mc", "two states"), ("-o a.cells", "two states"), ("--engine hash", "HashLife")]
    {
        folder.fail(
            &format!("run --soup 9x9 --edges unbounded --rule /2/3 -g 1e18 {flags}"),
            1,
            words,
        );
    }
    assert_eq!(folder.report("bench --size 70x9 -g 3 --rule StarWars")["rule"], "345/2/4");
    folder.fail("bench --size 8 --count 9 --rule /2/3", 2, "Generations");
    folder.fail("census --soups 1 --rule /2/3", 2, "Generations");
    assert_eq!(folder.names(), ["glider.rle"]);
}
