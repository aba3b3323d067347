//! One engine of a match: how to start it, and how long it may think.

use std::{
    env::{self, consts::EXE_SUFFIX},
    path::{self, Path, PathBuf},
    process::Command,
    time::Duration,
};

use serde_json::json;
use ugolki_core::{
    engine::VARIANT_OPTION,
    excerpt::excerpt,
    record::one_line,
    rules::HOUSE_RULES,
    search::{Clock, Limits},
};

use super::{build::Build, client::Protocol, time_control::TimeControl, words};

const KEYS: &str = "cmd, name, arg, args, dir, proto, option.NAME, tc, st, depth, plies, nodes, timemargin, timeout and restart";
/// An engine that is told to use all of `st=` cannot also answer within it.
const FIXED_TIME_MARGIN: Duration = Duration::from_millis(100);
const DATA_OPTIONS: [&str; 2] = ["EvalFile", "BookFile"];
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
const MOVE_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub name: String,
    pub(super) program: String,
    arguments: Vec<String>,
    folder: Option<String>,
    pub(super) protocol: Protocol,
    pub(super) options: Vec<(String, String)>,
    /// The names of the options that it has only from `--each`.
    pub(super) common_options: Vec<String>,
    pub(super) time_control: Option<TimeControl>,
    move_time: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    margin: Option<Duration>,
    timeout: Option<Duration>,
    /// Whether each game gets a new process.
    pub(super) restarts: bool,
    /// As it was when the match began.
    pub(super) build: Option<Build>,
}

impl Entrant {
    /// Reads each engine's words, which overrule the words that are for `each`.
    pub fn parse_all(engines: &[Vec<String>], each: &[String]) -> Result<Vec<Self>, String> {
        let mut common = Self::default();
        common.apply(each).map_err(|cause| format!("--each: {cause}"))?;
        common.common_options = common.options.iter().map(|(name, _)| name.clone()).collect();
        let mut entrants: Vec<Self> = Vec::new();
        for (own, number) in engines.iter().zip(1..) {
            let mut entrant = common.clone();
            let read = entrant
                .apply(own)
                .and_then(|()| entrant.complete(&entrants))
                .and_then(|()| entrant.check_limit());
            read.map_err(|cause| format!("engine {number}: {cause}"))?;
            entrant.build = entrant.files().and_then(Build::of);
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    /// Reads the words of an engine that plays no match, and so needs no limit.
    pub fn parse(words: &[String]) -> Result<Self, String> {
        let mut entrant = Self::default();
        entrant.apply(words).and_then(|()| entrant.complete(&[])).map(|()| entrant)
    }

    fn check_limit(&self) -> Result<(), String> {
        let is_endless = self.limits(self.time_control.map(TimeControl::start)).is_endless();
        if is_endless { Err("it needs a limit: tc=, st=, depth= or nodes=".into()) } else { Ok(()) }
    }

    /// A limit on time in `words` replaces an earlier one of either kind.
    fn apply(&mut self, words: &[String]) -> Result<(), String> {
        if words.iter().any(|word| word.starts_with("tc=") || word.starts_with("st=")) {
            self.time_control = None;
            self.move_time = None;
        }
        words.iter().try_for_each(|word| words::split(word).and_then(|(key, value)| self.set(key, value)))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "cmd" => self.program = value.into(),
            "name" => self.name = one_line(value).trim().into(),
            "arg" => self.arguments.push(value.into()),
            "args" => self.arguments.extend(words::of_command(key, value)?),
            "dir" => self.folder = Some(value.into()),
            "proto" => self.protocol = value.parse()?,
            "tc" => {
                self.time_control =
                    (!matches!(value, "inf" | "infinite")).then(|| value.parse()).transpose()?
            }
            "st" => self.move_time = Some(words::positive_seconds(key, value)?),
            "depth" | "plies" => {
                self.depth = Some(words::positive(key, value)?.try_into().unwrap_or(u32::MAX))
            }
            "nodes" => self.nodes = Some(words::positive(key, value)?),
            "timemargin" => {
                self.margin = Some(Duration::from_millis(words::whole::<u32>(key, value)?.into()))
            }
            "restart" if matches!(value, "on" | "off" | "auto") => self.restarts = value == "on",
            "restart" => return Err(words::bad_value(key, value, "on, off or auto")),
            "timeout" => self.timeout = Some(words::positive_seconds(key, value)?),
            _ => {
                let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
                let name = one_line(name.ok_or_else(|| words::unknown(key, KEYS))?);
                let mut rules = HOUSE_RULES
                    .iter()
                    .map(|rule| (rule.option, rule.flag))
                    .chain([(VARIANT_OPTION, "--variant")]);
                if let Some((_, flag)) = rules.find(|(option, _)| option.eq_ignore_ascii_case(&name)) {
                    return Err(format!("the referee must know option.{name} too, so set it with {flag}"));
                }
                self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(&name));
                self.common_options.retain(|earlier| !earlier.eq_ignore_ascii_case(&name));
                self.options.push((name, one_line(value)));
            }
        }
        Ok(())
    }

    fn complete(&mut self, earlier: &[Self]) -> Result<(), String> {
        if self.program.contains(' ') && !self.located().exists() {
            let mut words = words::of_command("cmd", &self.program)?.into_iter();
            self.program = words.next().unwrap_or_default();
            self.arguments.splice(..0, words);
        }
        if self.program.is_empty() {
            return Err("it needs a program, as in cmd=./ugolki".into());
        }
        if self.time_control.is_some() && self.move_time.is_some() {
            return Err("tc= and st= do not go together".into());
        }
        let is_taken = |name: &str| earlier.iter().any(|other| other.name == name);
        if self.name.is_empty() {
            let stem = one_line(&Path::new(&self.program).file_stem().unwrap_or_default().to_string_lossy());
            self.name = if is_taken(&stem) { format!("{stem}-{}", earlier.len() + 1) } else { stem };
        }
        if is_taken(&self.name) {
            return Err(format!("another engine is named '{}' too", excerpt(&self.name)));
        }
        Ok(())
    }

    /// A relative path is looked for in the engine's own folder, and then in ours. Its `.exe` may be left out.
    fn located(&self) -> PathBuf {
        let program = Path::new(&self.program);
        let in_folder = self.folder.as_ref().map(|folder| Path::new(folder).join(program));
        let ours = (program.components().count() > 1).then(|| program.to_owned());
        let found = in_folder.into_iter().chain(ours).flat_map(spellings).find(|path| path.is_file());
        found.and_then(|path| path::absolute(path).ok()).unwrap_or_else(|| program.into())
    }

    /// What makes up the engine: its program, the script that an interpreter is given, its net and its book.
    fn files(&self) -> Option<Vec<PathBuf>> {
        let program = self.located();
        let search_path = env::var_os("PATH").unwrap_or_default();
        let places = env::split_paths(&search_path).flat_map(|folder| spellings(folder.join(&program)));
        let found = program
            .is_absolute()
            .then(|| program.clone())
            .into_iter()
            .chain(places)
            .find(|path| path.is_file())?;
        let folder = Path::new(self.folder.as_deref().unwrap_or_default());
        let named = self.arguments.first().into_iter().chain(self.data_files()).map(|name| folder.join(name));
        Some([found].into_iter().chain(named.filter(|path| path.is_file())).collect())
    }

    /// Its net and its book, as its options name them.
    pub(super) fn data_files(&self) -> impl Iterator<Item = &String> {
        let is_data = |name: &str| DATA_OPTIONS.iter().any(|known| known.eq_ignore_ascii_case(name));
        self.options.iter().filter(move |(name, _)| is_data(name)).map(|(_, value)| value)
    }

    pub(super) fn rebuilt(&self, when: &str) -> String {
        format!(
            "the program of {} has changed {when}; name another file, or run again with --mixed-builds to count \
             both builds as one engine",
            excerpt(&self.name)
        )
    }

    pub(super) fn command(&self) -> Result<Command, String> {
        let mut command = Command::new(self.located());
        command.args(&self.arguments);
        match &self.folder {
            Some(folder) if !Path::new(folder).is_dir() => {
                return Err(format!("dir={folder} is not a folder"));
            }
            Some(folder) => _ = command.current_dir(folder),
            None => {}
        }
        Ok(command)
    }

    pub(super) fn limits(&self, clock: Option<Clock>) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, move_time: self.move_time, clock, ..Limits::default() }
    }

    /// The time after which a move loses on time, if there is one.
    pub(super) fn allowance(&self, clock: Option<Clock>) -> Option<Duration> {
        let on_the_clock = clock.map(|clock| clock.remaining + self.margin());
        on_the_clock.or(self.move_time.map(|time| time + self.margin.unwrap_or(FIXED_TIME_MARGIN)))
    }

    /// The overstep that is forgiven, where one was asked for.
    pub(super) fn margin(&self) -> Duration {
        self.margin.unwrap_or_default()
    }

    /// The time after which a move that has no clock counts as a hang.
    pub(super) fn move_timeout(&self) -> Duration {
        self.timeout.unwrap_or(MOVE_TIMEOUT)
    }

    /// The same for starting up, and for getting ready for a game.
    pub(super) fn answer_timeout(&self) -> Duration {
        self.timeout.unwrap_or(ANSWER_TIMEOUT)
    }

    /// All that can change its games, but for `timeout=`, which may be raised midway.
    pub(super) fn identity(&self) -> serde_json::Value {
        let millis = |time: Option<Duration>| time.map(|time| time.as_millis() as u64);
        let time_control = self.time_control.map(|control| control.to_string());
        let program =
            json!([self.name, self.program, self.arguments, self.folder, self.protocol.name(), self.options]);
        let limits =
            json!([time_control, millis(self.move_time), self.depth, self.nodes, millis(self.margin)]);
        [program, limits].into_iter().chain(self.restarts.then(|| json!("restart"))).collect()
    }
}

fn spellings(path: PathBuf) -> [PathBuf; 2] {
    let mut with_suffix = path.clone();
    with_suffix.as_mut_os_string().push(EXE_SUFFIX);
    [with_suffix, path]
}
