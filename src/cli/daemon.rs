//! Sets the server up from its flags, refusing at once what would fail later.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;
use std::{path, thread};

use tracing::{error, warn};

use super::Error;
use super::args::daemon::{Language, LimitArgs, Listen, Spield};
use crate::dialogue::{Lang, Refusal, Style};
use crate::games::{Shared, Spoilers, coins, mastermind};
use crate::gradebook::{self, Gradebook};
use crate::lobby::{Catalogue, Conversation, GAMES};
use crate::memory::{Budget, MEBIBYTE};
use crate::server::listener::{self, Port};
use crate::server::{self, Limits, Server, deadlines, log, systemd};
use crate::strings::quote;
use crate::tasks::Task;

const DEFAULT_PORT: u16 = 2323;
/// The machine is shared, so a large one keeps most of its cores for others.
const MOST_DEFAULT_WORKERS: usize = 4;

pub fn run(args: Spield) -> Result<(), Error> {
    let ports = ports(&args.listen)?;
    let catalogue = catalogue(&args)?;
    let gradebook = catalogue.gradebook.as_ref();
    let gradebook_fault = match gradebook.and_then(|gradebook| gradebook.create().err()) {
        Some(error) if matches!(error.cause, gradebook::Cause::Newer { .. }) => {
            return Err(Error::failed(error));
        }
        fault => fault,
    };

    let log = log::open(args.limits.log_rate, &first_log_line(gradebook));
    if let Some(fault) = gradebook_fault {
        // The games need no gradebook, and it may be repaired while they run.
        error!("results cannot be stored for now: {fault}");
    }
    let spoilers = &catalogue.shared.spoilers;
    if args.no_spoilers {
        spoilers.hide_only(Task::graded().collect());
    } else if let Some(gradebook) = gradebook {
        deadlines::follow(gradebook.clone(), spoilers.clone());
    }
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
    catalogue.gradebook = args.state_dir.as_deref().map(Gradebook::new);
    for start_line in args
        .listen
        .iter()
        .filter_map(|port| port.start_line.as_deref())
    {
        check(start_line, &catalogue).map_err(|port| Error::Usage(port.to_string()))?;
    }
    for name in &args.without {
        let unknown = || Error::Usage(format!("--without: there is no game {}", quote(name)));
        let game = catalogue.find(name.trim()).ok_or_else(unknown)?;
        catalogue.shared.switched_off.push(game.names[0]);
    }
    Ok(catalogue)
}

fn first_log_line(gradebook: Option<&Gradebook>) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let Some(path) = gradebook.map(Gradebook::path) else {
        return format!("spield {version} starts without a gradebook; --state-dir gives it one");
    };
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    format!("spield {version} starts with the gradebook {path:?}")
}

#[derive(Debug, thiserror::Error)]
#[error("the direct port for {game} cannot start its game. {}", refusal.line().get(Lang::English))]
struct UselessPort {
    /// Only the game is named, because the rest of the start line may hold a token.
    game: String,
    refusal: Refusal,
}

fn check(start_line: &str, catalogue: &Catalogue) -> Result<(), UselessPort> {
    Conversation::check(start_line, catalogue).map_err(|refusal| UselessPort {
        game: quote(start_line.split_whitespace().next().unwrap_or_default()),
        refusal,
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
        spoilers: Spoilers::default(),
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
