//! `ugolki fit`

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use ugolki_core::{
    eval::{
        net::{Layers, Weights},
        nets,
    },
    excerpt::excerpt,
    record::{Assumed, Games},
    rules::{Settings, Variant},
};
use ugolki_train::{Calibration, Dataset, FitOptions, Model};

use super::{
    BadUsage, input,
    output::{self, Force},
};

const USUAL_LAYERS: Layers = Layers { width: 256, dense: 16, has_policy: false };
/// With fewer games the chances would be overfitted.
const FEWEST_GAMES: usize = 100;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  ugolki fit samples.bin --out new.net --start old.net\n  ugolki fit games.pdn --chances --out new.net --start old.net"
)]
pub(super) struct Arguments {
    /// Files from `samples`; some of the last are held out, to measure the loss
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the net
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// The game that was played; --chances takes it from --start
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
    /// A net to go on from, of any variant on the same board, and no wider than the new one
    #[arg(long, value_name = "NET")]
    start: Option<PathBuf>,
    /// Fit only the chances of --start, to files in which `match` has recorded its games against itself
    #[arg(long, requires = "start", conflicts_with_all = ["variant", "width", "dense", "policy", "epochs", "rate", "sparsity", "policy_weight", "keep", "threads", "seed"])]
    chances: bool,
    /// The width of a perspective: 128, 256, 384 or 512 [default: as --start, or 256]
    #[arg(long)]
    width: Option<usize>,
    /// The width of the dense layer: 16 or 32 [default: as --start, or 16]
    #[arg(long)]
    dense: Option<usize>,
    /// Give a net of Corners a policy, which needs tens of thousands of games [default: as --start]
    #[arg(long)]
    policy: bool,
    /// How often each sample is learned
    #[arg(long, default_value_t = 2.0, value_parser = |text: &str| up_to(1000.0, text))]
    epochs: f32,
    /// The peak learning rate
    #[arg(long, default_value_t = 0.002, value_parser = |text: &str| up_to(1.0, text))]
    rate: f32,
    /// The cost of each product in the net; more makes it quicker, and less exact
    #[arg(long, default_value_t = 1e-5, value_parser = |text: &str| up_to(1.0, text))]
    sparsity: f32,
    /// How much the policy's loss counts in the layer that it shares with the score
    #[arg(long, default_value_t = 0.002, value_parser = |text: &str| up_to(1.0, text))]
    policy_weight: f32,
    /// The share of --start in a mean of its weights and the fitted ones; a net whose layers change keeps none
    #[arg(long, requires = "start", value_name = "SHARE", default_value_t = 0.0, value_parser = |text: &str| up_to(1.0, text))]
    keep: f32,
    /// The threads that share each batch
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=64))]
    threads: u8,
    /// Fixes the first weights and the order of the samples
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn up_to(most: f32, text: &str) -> Result<f32, String> {
    match text.parse() {
        Ok(number) if (0.0..=most).contains(&number) => Ok(number),
        _ => Err(format!("it takes a number from 0 to {most}")),
    }
}

fn read_start(path: &Path) -> anyhow::Result<Weights> {
    let weights =
        fs::read(path).map_err(|error| error.to_string()).and_then(|bytes| Weights::from_bytes(&bytes));
    weights.map_err(|cause| anyhow!(cause)).with_context(|| format!("cannot start from {}", path.display()))
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    // Better to fail before the work than after it.
    arguments.force.draft(&arguments.out, &arguments.files)?;
    let start = arguments.start.as_deref().map(read_start).transpose()?;
    let (net, report) = match start {
        Some(start) if arguments.chances => fit_chances(&arguments.files, start)?,
        start => fit_weights(arguments, start)?,
    };
    let mut file = arguments.force.draft(&arguments.out, &arguments.files)?;
    file.write_all(&net.into_bytes())?;
    file.commit()?;
    Ok(output::print(report)?)
}

fn fit_chances(files: &[PathBuf], net: Weights) -> anyhow::Result<(Weights, String)> {
    let variant: Variant = net
        .variant
        .parse()
        .map_err(|_| anyhow!("the net is of {}, which is no variant", excerpt(&net.variant)))?;
    let mut calibration = Calibration::default();
    for path in files {
        let cannot_read = || format!("cannot read {}", path.display());
        let assumed = Assumed { variant: Some(variant), settings: Settings::default() };
        for replayed in Games::new(input::open(path).with_context(cannot_read)?, assumed) {
            let replayed = replayed.with_context(cannot_read)?;
            let found = replayed.game.variant();
            ensure!(
                found == variant,
                "{} has a game of {found}, and the net is of {variant}",
                path.display()
            );
            if replayed.fault.is_none() {
                calibration.add(&replayed);
            }
        }
    }
    let games = calibration.games();
    ensure!(
        games >= FEWEST_GAMES,
        "the chances need {FEWEST_GAMES} different finished games with scores, and the files hold {games}; see 'ugolki match --out'"
    );
    let new = calibration.fit();
    let old = net.chances.unwrap_or_else(|| nets::built_in_chances(variant));
    let [before, after] = [old, new].map(|chances| 100.0 * calibration.error(chances));
    let report = format!(
        "{games} games of {variant}: the chances were out by {before:.1} points, and are out by {after:.1}"
    );
    Ok((Weights { chances: Some(new), ..net }, report))
}

fn fit_weights(arguments: &Arguments, start: Option<Weights>) -> anyhow::Result<(Weights, String)> {
    let &Arguments { variant, epochs, rate, sparsity, policy_weight, keep, threads, seed, .. } = arguments;
    ensure!(
        !arguments.policy || nets::allows_policy(variant),
        BadUsage(format!("a net of {variant} can have no policy; only those of Corners can"))
    );
    let usual = start.as_ref().map_or(USUAL_LAYERS, |start| start.layers);
    let layers = Layers {
        width: arguments.width.unwrap_or(usual.width),
        dense: arguments.dense.unwrap_or(usual.dense),
        has_policy: nets::allows_policy(variant) && (usual.has_policy || arguments.policy),
    };
    let data = Dataset::open(&arguments.files, variant)?;
    let mut model = Model::new(data.shape, layers.check().map_err(BadUsage)?, start.as_ref(), seed)
        .map_err(|cause| anyhow!(cause))?;
    let keep = if usual == layers { keep } else { 0.0 };
    let options = FitOptions {
        epochs: epochs.into(),
        rate,
        sparsity,
        policy_weight,
        keep,
        threads: threads.into(),
        seed,
    };
    let progress = ProgressBar::no_length();
    let fit = model.fit(&data, &options, &|step, steps| {
        progress.set_length(steps);
        progress.set_position(step);
    })?;
    progress.finish_and_clear();
    let chances = start.filter(|start| start.variant == variant.name()).and_then(|start| start.chances);
    let samples = data.samples();
    let density = 100.0 * fit.density;
    let mut report = format!(
        "{samples} samples of {variant}, held-out loss {:.6}, {density:.0}% of the pairs of products nonzero",
        fit.loss
    );
    if let Some(loss) = fit.policy_loss {
        report += &format!(", the policy's loss {loss:.4}");
    }
    Ok((Weights { chances, ..model.into_weights(variant.name()) }, report))
}
