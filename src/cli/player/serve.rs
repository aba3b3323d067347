//! `ugolki serve`

use std::{
    env,
    net::{Ipv4Addr, TcpListener},
};

use anyhow::Context;
use clap::Args;
use ugolki_app::{requests::App, store::Store, text::say};
use ugolki_files::{Folder, stamp_of};

use super::LanguageArg;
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

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let store = Store::new(Folder::of_user()?);
    let token = web::token(&store)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, arguments.port))
        .with_context(|| format!("cannot listen on port {} (--port 0 picks a free one)", arguments.port))?;
    print(format_args!("http://{}/?token={token}", listener.local_addr()?))?;
    warn(say!(arguments.language.get(), "serving"));
    let build = format!("{:?}", env::current_exe().and_then(|program| stamp_of(&program)).ok());
    Ok(web::serve(listener, App { store, language: arguments.language.lang, build }, token)?)
}
