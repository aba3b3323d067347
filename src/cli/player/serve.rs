//! `ugolki serve`

use std::{
    net::{Ipv4Addr, TcpListener},
    path::Path,
};

use anyhow::Context;
use clap::Args;
use ugolki_app::text::say;

use super::{LanguageArg, client::open_app};
use crate::{
    cli::output::{print, warn},
    web,
};

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki serve --port 0 --lang ru")]
pub(in crate::cli) struct Arguments {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8464)]
    port: u16,
    #[command(flatten)]
    language: LanguageArg,
}

pub(super) fn run(arguments: &Arguments, binary: &Path) -> anyhow::Result<()> {
    let app = open_app(binary, arguments.language.lang)?;
    let token = web::token(&app.store)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, arguments.port))
        .with_context(|| format!("cannot listen on port {} (--port 0 picks a free one)", arguments.port))?;
    print(format_args!("http://{}/?token={token}", listener.local_addr()?))?;
    warn(say!(arguments.language.get(), "serving"));
    Ok(web::serve(listener, app, token)?)
}
