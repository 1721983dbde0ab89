//! Sets the server up from its flags, refusing at once what would fail later.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::args::{Language, LimitArgs, Listen, Spield};
use super::{Error, MEBIBYTE};
use crate::dialogue::input::quote;
use crate::dialogue::{Lang, MemoryBudget, Refusal, Style};
use crate::games::coins::Tables;
use crate::gradebook::{self, Gradebook};
use crate::lobby::{Conversation, Services};
use crate::server::listener::{self, Port};
use crate::server::{Limits, Server, log, systemd};

const DEFAULT_PORT: u16 = 2323;
/// Each worker may need memory of its own, which the unit's cap must cover.
const MOST_DEFAULT_WORKERS: usize = 4;

pub fn run(args: Spield) -> Result<(), Error> {
    let ports = ports(&args.listen)?;
    log::init(args.limits.log_rate);
    let services = services(&args)?;
    let style = Style {
        lang: match args.lang {
            Language::De => Lang::German,
            Language::En => Lang::English,
        },
        crlf: true,
        ..Style::default()
    };
    for start_line in ports.iter().filter_map(|port| port.start_line.as_deref()) {
        Conversation::check(start_line, &services, style).map_err(|Refusal(reason)| {
            let reason = reason.get(Lang::English);
            // Only the game is named, because the rest may hold a token.
            let game = quote(start_line.split_whitespace().next().unwrap_or_default());
            Error::Usage(format!("cannot open a direct port for {game}. {reason}"))
        })?;
    }
    let server = Server::new(services, style, limits(&args.limits));
    server
        .and_then(|server| server.run(ports))
        .map_err(Error::failed)
}

fn ports(listen: &[Listen]) -> Result<Vec<Port>, Error> {
    let mut ports = systemd::inherited_ports()
        .map_err(|cause| Error::Failed(format!("cannot use a socket from systemd: {cause}")))?;
    for Listen {
        address,
        start_line,
    } in listen
    {
        ports.push(bind(*address, start_line.clone())?);
    }
    if ports.is_empty() {
        ports.push(bind((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), None)?);
    }
    Ok(ports)
}

fn bind(address: SocketAddr, start_line: Option<String>) -> Result<Port, Error> {
    match listener::bind(address) {
        Ok(listener) => Ok(Port {
            listener,
            start_line,
        }),
        Err(cause) => Err(Error::Failed(format!(
            "cannot listen on {address}: {cause}; --listen chooses another address"
        ))),
    }
}

fn services(args: &Spield) -> Result<Services, Error> {
    let bytes = args.limits.table_memory * MEBIBYTE;
    let mut services = Services::new(MemoryBudget::new(bytes, bytes / 2));
    services.tables = Some(Tables::default());
    for name in &args.without {
        let unknown = || Error::Usage(format!("--without: there is no game {}", quote(name)));
        let game = services.find_game(name.trim()).ok_or_else(unknown)?;
        services.switched_off.push(game);
    }
    if let Some(directory) = &args.state_dir {
        let gradebook = Gradebook::new(directory);
        match gradebook.create() {
            Ok(()) => {}
            Err(error) if matches!(error.cause, gradebook::Cause::Newer(_)) => {
                return Err(Error::failed(error));
            }
            // The games need no gradebook, and it may be repaired while they run.
            Err(error) => tracing::error!("results cannot be stored for now: {error}"),
        }
        services.gradebook = Some(Arc::new(gradebook));
    }
    Ok(services)
}

fn limits(args: &LimitArgs) -> Limits {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    Limits {
        connections: args.max_connections as usize,
        idle: Duration::from_secs(args.idle_timeout),
        write: Duration::from_secs(args.write_timeout),
        workers: args
            .workers
            .map_or(cores.min(MOST_DEFAULT_WORKERS), usize::from),
        computation: Duration::from_secs(args.time_limit),
        time_slice: Duration::from_micros(args.time_slice),
    }
}
