//! `ugolki dxp`

use std::{
    io,
    net::{Ipv4Addr, TcpListener, TcpStream, ToSocketAddrs},
    path::PathBuf,
    time::Duration,
};

use anyhow::Context;
use clap::{ArgGroup, Args, value_parser};
use ugolki_core::record::Record;
use ugolki_tools::protocol::dxp::{Follower, GameFile, Report};

use crate::cli::{BadUsage, output};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(group = ArgGroup::new("peer").required(true))]
#[command(after_help = "Example:\n  ugolki dxp --listen 27531 --out games.pdn --option Hash=256")]
pub(in crate::cli) struct Arguments {
    /// Wait for the other program, on 127.0.0.1 unless an address is given; port 0 picks a free one
    #[arg(long, value_name = "[ADDRESS:]PORT", group = "peer", value_parser = own_address)]
    listen: Option<String>,
    /// Call the other program
    #[arg(long, value_name = "HOST:PORT", group = "peer", value_parser = address)]
    connect: Option<String>,
    /// Append the games to this file, as PDN
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// End after this many games with one program
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Set an option of the engine, such as Threads, Hash or Level; it may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
}

fn address(text: &str) -> Result<String, &'static str> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(text.into()),
        _ => Err("an address ends with a port from 0 to 65535, as in 127.0.0.1:27531"),
    }
}

fn own_address(text: &str) -> Result<String, &'static str> {
    if text.contains(':') { address(text) } else { address(&format!("{}:{text}", Ipv4Addr::LOCALHOST)) }
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is set as in Hash=256")?;
    Ok((name.into(), value.into()))
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let follower = Follower::new(arguments.option, arguments.games).map_err(BadUsage)?;
    let mut file = arguments.out.as_deref().map(GameFile::open).transpose()?;
    let handle = |report| {
        match report {
            Report::Game(mut record) => keep(&mut record, file.as_mut())?,
            Report::Remark(text) => output::warn(text),
        }
        Ok(())
    };
    if let Some(address) = &arguments.listen {
        let listener = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        output::print(format_args!("listening on {}", listener.local_addr()?))?;
        follower.serve(listener, handle)?;
    } else if let Some(address) = &arguments.connect {
        let stream = call(address).with_context(|| format!("cannot connect to {address}"))?;
        follower.play(stream, handle)?;
    }
    file.map_or(Ok(()), GameFile::close)
}

fn call(address: &str) -> io::Result<TcpStream> {
    let mut outcome = Err(io::ErrorKind::NotFound.into());
    for candidate in address.to_socket_addrs()? {
        outcome = TcpStream::connect_timeout(&candidate, CONNECT_TIMEOUT);
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

fn keep(record: &mut Record, file: Option<&mut GameFile>) -> anyhow::Result<()> {
    if let Some(file) = file
        && let Err(error) = file.append(record)
    {
        // This may be the only copy of the game.
        output::warn(&record);
        return Err(error);
    }
    let [white, black, why] =
        ["White", "Black", "Termination"].map(|tag| record.tag(tag).unwrap_or_default());
    // A reader that has gone is no reason to leave a tournament.
    output::print(format_args!("{white} - {black}: {} ({why})", record.written_result())).ok();
    Ok(())
}
