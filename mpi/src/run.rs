//! `lifebits-mpi run`: load, advance, save, report.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use lifebits::Engine;
use lifebits::world::{Loss, Share, Strip};
use lifebits_cli::bench::soups::Subject;
use lifebits_cli::console::{note, usage, warn};
use lifebits_cli::job::report::{self, Report};
use lifebits_cli::job::resume::Resume;
use lifebits_cli::job::runner::{Outcome, Runner, Save, ahead_of_log};
use lifebits_cli::job::simulation::Simulation;
use lifebits_cli::memory::Limit;
use lifebits_cli::units::Size;
use lifebits_cli::{job, load, signals};

use crate::leader::Leader;
use crate::member::{self, Member, explain};
use crate::ranks::Ranks;

#[derive(clap::Args)]
#[group(skip)]
// These flags are those of `lifebits`, but their help must speak of ranks. So must the default
// for threads, since the ranks on a node may share all its cores.
#[command(mut_arg("threads", |it| it.default_value("1").help("The most threads in each rank")))]
#[command(mut_arg("max_memory", |it| it.help("The limit on each rank's strip [default: 8GiB]")))]
#[command(mut_arg("edges", |it| it.help("dead or torus [default: the file's, or dead]")))]
#[command(mut_arg("method", |it| it.help("auto or dense: every cell is computed")))]
#[command(mut_arg("file", |it| it.help("A pattern file, which every rank can read")))]
pub struct Args {
    /// Save the result as a PBM, on a file system that all ranks share
    #[arg(short, long, value_name = "FILE.pbm")]
    output: Option<PathBuf>,

    #[command(flatten)]
    job: job::args::Args,

    #[command(flatten)]
    input: load::Args,

    #[command(flatten)]
    sharing: member::Args,
}

/// The keys of `--json`.
#[derive(serde::Serialize)]
struct ClusterReport {
    #[serde(flatten)]
    report: Report,
    ranks: usize,
}

pub fn main(ranks: &Ranks, args: &Args, resume: &Resume) -> Result<ExitCode> {
    signals::install();
    let limit = Limit::new(args.input.engine.max_memory);
    let strip =
        check_output(args).and_then(|()| load(&args.input, args.sharing.share(ranks), limit));
    let member = Member::new(ranks, strip)?;
    signals::defer(true);
    if !ranks.is_leader() {
        member.follow();
        return Ok(ExitCode::SUCCESS);
    }
    let mut board = Leader::new(member);
    check_input(args, board.strip())?;

    let output = args.output.as_deref();
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    output.map_or(Ok(()), |path| board.check_reach(path).context(cannot_write(path)))?;
    let save =
        output.map(|path| move |board: &Leader| board.save(path).context(cannot_write(path)));

    let mut runner = Runner::new(&args.job, &board, limit)?;
    runner.advance_to(&mut board, runner.last, save.as_ref().map(|save| save as Save<Leader>));
    if output.is_none() && runner.has_lost_its_reader() {
        return Ok(ExitCode::SUCCESS);
    }
    let outcome = runner.finish(&board);
    if let Some(path) = output.filter(|_| outcome.is_ahead_of_log) {
        return Err(ahead_of_log(path.display()));
    }
    save.map_or(Ok(()), |save| save(&board))?;
    match output {
        _ if outcome.stop.is_none() => {}
        Some(path) => {
            let (count, command) = (ranks.count(), resume.command(path, outcome.left));
            let name = path.display();
            note(format_args!("saved it in {name}; resume with: mpirun -n {count} {command}"));
        }
        None => note("nothing was saved; with -o FILE.pbm, a stopped run can be resumed"),
    }

    let (status, reported) = (outcome.exit_status(), print_report(ranks, args, &board, &outcome));
    if status == 0 {
        reported.context("cannot write to standard output")?;
    }
    Ok(status.into())
}

fn check_output(args: &Args) -> Result<()> {
    if args.output.as_ref().is_some_and(|path| path.extension() != Some("pbm".as_ref())) {
        return Err(usage("-o must name a .pbm file, since each rank writes its own rows"));
    }
    args.job.check_beside(args.output.as_deref())
}

fn load(input: &load::Args, share: Share, limit: Limit) -> Result<Strip> {
    if !matches!(input.method, Engine::Auto | Engine::Dense) {
        return Err(usage("the ranks compute every cell, so --engine must be auto or dense"));
    }
    let options = input.options()?.with_memory_limit(limit.bytes);
    match (&input.file, input.soup) {
        (_, Some(Size { width, height })) => options
            .soup_strip(share, width, height, input.seed, input.density)
            .map_err(|error| explain(error.into(), limit)),
        (Some(path), _) if path != Path::new("-") => {
            let open = || {
                // Opening a named pipe could wait for ever.
                ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
                Ok(File::open(path)?)
            };
            let file = open().with_context(|| format!("cannot open {}", path.display()))?;
            let strip = options.read_strip(share, &file);
            strip.map_err(|error| explain(error.into(), limit).context(path.display().to_string()))
        }
        (None, _) => Err(usage("the ranks share a board, and a census's soup needs the plane")),
        _ => Err(usage("the ranks cannot share standard input; name a file")),
    }
}

/// Passes on the input's warnings, and refuses to replace it if a part of it was skipped.
fn check_input(args: &Args, strip: &Strip) -> Result<()> {
    let Some(input) = &args.input.file else { return Ok(()) };
    strip
        .warnings()
        .iter()
        .for_each(|warning| warn(format_args!("{}: {warning}", input.display())));
    for (output, what) in args.output.iter().cycle().zip(strip.skipped()) {
        let (name, loss) = (output.display(), Loss::Skipped(what));
        let is_input = output.canonicalize().ok() == Some(input.canonicalize()?);
        ensure!(!is_input, "cannot write {name}: it is the input, and {loss}");
        warn(format_args!("{name}: {loss}"));
    }
    Ok(())
}

fn print_report(ranks: &Ranks, args: &Args, board: &Leader, outcome: &Outcome) -> Result<()> {
    if !args.job.json && (args.output.is_some() || args.job.logs_to_standard_output()) {
        return Ok(());
    }
    let stepper = board.strip().stepper();
    let report = Report {
        generation: board.generation(),
        population: board.population(),
        bounds: board.bounds(),
        rule: stepper.rule().into(),
        edges: stepper.edges().into(),
        size: board.size(),
        engine: Engine::Dense,
        backend: stepper.backend(),
        threads: board.threads_for(outcome.done),
        seconds: outcome.stepping_time.as_secs_f64(),
        stable: None,
    };
    let text = if args.job.json {
        serde_json::to_string(&ClusterReport { report, ranks: ranks.count() })?
    } else {
        [report.lines(outcome.done), vec![report::line("ranks", ranks.count())]].concat().join("\n")
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
