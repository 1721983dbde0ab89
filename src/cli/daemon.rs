//! Sets the server up from its flags, refusing at once what would fail later.

use std::net::{Ipv4Addr, SocketAddr};
use std::thread;
use std::time::Duration;

use tracing::{error, warn};

use super::Error;
use super::args::daemon::{Language, LimitArgs, Listen, Spield};
use crate::dialogue::{Lang, Style};
use crate::games::{Shared, bits, coins, mastermind};
use crate::gradebook::{self, Gradebook};
use crate::lobby::{Catalogue, Conversation, GAMES};
use crate::memory::{Budget, MEBIBYTE};
use crate::server::listener::{self, Port};
use crate::server::{self, Limits, Server, log, systemd};
use crate::strings::quote;

const DEFAULT_PORT: u16 = 2323;
/// The machine is shared, so a large one keeps most of its cores for others.
const MOST_DEFAULT_WORKERS: usize = 4;

pub fn run(args: Spield) -> Result<(), Error> {
    let ports = ports(&args.listen)?;
    let log = log::open(args.limits.log_rate);
    let catalogue = catalogue(&args)?;
    // A game that is switched off, or a fault in one socket unit, must not take the other ports down.
    for start_line in ports.iter().filter_map(|port| port.start_line.as_deref()) {
        if let Err(fault) = check(start_line, &catalogue) {
            warn!("{fault}");
        }
    }
    let style = Style {
        lang: match args.lang {
            Language::De => Lang::German,
            Language::En => Lang::English,
        },
        crlf: true,
        ..Style::default()
    };
    let server = Server::new(catalogue, style, limits(&args.limits));
    server.run(ports, log).map_err(Error::failed)
}

/// The games as the flags offer them. A misspelt game in a flag is worth stopping for.
fn catalogue(args: &Spield) -> Result<Catalogue, Error> {
    let mut catalogue = Catalogue::new(GAMES, shared(args));
    catalogue.gradebook = gradebook(args)?;
    for start_line in args
        .listen
        .iter()
        .filter_map(|port| port.start_line.as_deref())
    {
        check(start_line, &catalogue).map_err(Error::Usage)?;
    }
    for name in &args.without {
        let unknown = || Error::Usage(format!("--without: there is no game {}", quote(name)));
        let game = catalogue.find(name.trim()).ok_or_else(unknown)?;
        catalogue.shared.switched_off.push(game.names[0]);
    }
    if args.no_spoilers {
        catalogue.shared.switched_off.push(bits::CRACKER.names[0]);
    }
    catalogue.shared.spoilers = !args.no_spoilers;
    Ok(catalogue)
}

/// Says why a direct port could not start its game.
fn check(start_line: &str, catalogue: &Catalogue) -> Result<(), String> {
    Conversation::check(start_line, catalogue).map_err(|refusal| {
        // Only the game is named, because the rest may hold a token.
        let game = quote(start_line.split_whitespace().next().unwrap_or_default());
        format!(
            "the direct port for {game} cannot start its game. {}",
            refusal.line().get(Lang::English)
        )
    })
}

fn ports(listen: &[Listen]) -> Result<Vec<Port>, Error> {
    let mut ports = systemd::inherited_ports()
        .map_err(|cause| Error::Failed(format!("cannot use a socket from systemd: {cause}")))?;
    for flag in listen {
        ports.push(bind(flag.address, flag.start_line.clone())?);
    }
    if ports.is_empty() {
        ports.push(bind((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), None)?);
    }
    Ok(ports)
}

fn bind(address: SocketAddr, start_line: Option<String>) -> Result<Port, Error> {
    match listener::bind(address) {
        Ok(socket) => Ok(Port { socket, start_line }),
        Err(cause) => Err(Error::Failed(format!(
            "cannot listen on {address}: {cause}; --listen chooses another address"
        ))),
    }
}

fn gradebook(args: &Spield) -> Result<Option<Gradebook>, Error> {
    let gradebook = args.state_dir.as_deref().map(Gradebook::new);
    if let Some(gradebook) = &gradebook
        && let Err(error) = gradebook.create()
    {
        if matches!(error.cause, gradebook::Cause::Newer { .. }) {
            return Err(Error::failed(error));
        }
        // The games need no gradebook, and it may be repaired while they run.
        error!("results cannot be stored for now: {error}");
    }
    Ok(gradebook)
}

fn shared(args: &Spield) -> Shared {
    let bytes = args.limits.table_memory * MEBIBYTE;
    Shared {
        mastermind: mastermind::Resources::new(mastermind::TableMemory {
            budget: Budget::new(bytes),
            per_player: bytes / 2,
            disposal: server::dispose,
        }),
        tables: Some(coins::Tables::default()),
        switched_off: Vec::new(),
        spoilers: true,
    }
}

fn limits(args: &LimitArgs) -> Limits {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    Limits {
        most_connections: args.max_connections as usize,
        idle_timeout: Duration::from_secs(args.idle_timeout),
        write_timeout: Duration::from_secs(args.write_timeout),
        workers: args
            .workers
            .map_or(cores.min(MOST_DEFAULT_WORKERS), usize::from),
        time_limit: Duration::from_secs(args.time_limit),
        time_slice: Duration::from_micros(args.time_slice),
    }
}
