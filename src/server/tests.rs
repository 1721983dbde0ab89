use std::net::Ipv4Addr;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;
use crate::dialogue::{Dialogue, Refusal, Screen, Step, WorkResult};
use crate::games::{Game, Shared, mastermind};
use crate::job::{Cost, Job};

/// Panics at its first line, or in the work that the line `work` asks for.
struct Bomb;

const BOMB: Game = Game {
    names: &["bomb"],
    summary: text::internal_error,
    rules: |_| text::internal_error(),
    subjects: Vec::new,
    keys: &[],
    is_listed: |_| true,
    start: |_, _| Ok(Box::new(Bomb)),
};

impl Dialogue for Bomb {
    fn answer(&mut self, line: &str, _: &mut Screen) -> Result<Step, Refusal> {
        assert_eq!(line, "work");
        // More than there is, so that a second one starts only if the first has given it back.
        Ok(Step::compute(Cost::open_ended(1 << 30)))
    }

    fn work(&mut self, _: &Job, _: &mut Screen) -> WorkResult {
        panic!("a fault in a computation")
    }
}

#[tokio::test]
async fn a_panic_ends_only_its_own_connection_and_frees_what_it_held() {
    let minute = Duration::from_secs(60);
    let limits = Limits {
        most_connections: 2,
        idle_timeout: minute,
        write_timeout: minute,
        workers: 1,
        time_limit: minute,
        time_slice: minute,
    };
    let catalogue = Catalogue::new(&[BOMB, mastermind::ANALYSIS], Shared::alone(0));
    let server = Server::new(catalogue, Style::default(), limits);
    let socket = listener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = socket.local_addr().unwrap();
    let port = Port {
        socket,
        start_line: None,
    };
    tokio::spawn(Listener::new(port).unwrap().run(server));
    let talk = async |mut stream: TcpStream, lines: &str| {
        stream.write_all(lines.as_bytes()).await.unwrap();
        stream.shutdown().await.unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).await.unwrap();
        text
    };
    let connect = async || TcpStream::connect(address).await.unwrap();

    let bystander = connect().await;
    for _ in 0..2 {
        assert!(
            talk(connect().await, "bomb\nnow\n")
                .await
                .ends_with("Auswahl? ")
        );
        assert!(
            talk(connect().await, "bomb\nwork\n")
                .await
                .contains("Interner Fehler")
        );
    }
    assert!(talk(bystander, "analyse\n").await.contains("Summe: "));
}
