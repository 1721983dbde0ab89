use std::net::Ipv4Addr;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;
use crate::dialogue::{Cancelled, Dialogue, Effort, Job, MemoryBudget, Refusal, Screen, Step};
use crate::lobby::Entry;

/// Panics at its first line, or in the work that the line `work` asks for.
struct Bomb;

static BOMB: Entry = Entry {
    names: &["bomb"],
    summary: text::internal_error,
    rules: text::internal_error,
    keys: &[],
    takes_subject: false,
    start: |_, _, _| Ok(Box::new(Bomb)),
};

impl Dialogue for Bomb {
    fn answer(&mut self, line: &str, _: &mut Screen) -> Result<Step, Refusal> {
        assert_eq!(line, "work");
        Ok(Step::Work(Effort::Heavy))
    }

    fn work(&mut self, _: &Job, _: &mut Screen) -> Result<Step, Cancelled> {
        panic!("a fault in a computation");
    }
}

#[tokio::test]
async fn a_panic_ends_only_its_own_connection_and_frees_what_it_held() {
    let minute = Duration::from_secs(60);
    let limits = Limits {
        connections: 2,
        idle: minute,
        write: minute,
        workers: 1,
        computation: minute,
        time_slice: minute,
    };
    let mut services = Services::new(MemoryBudget::new(0, 0));
    services.games.push(&BOMB);
    let server = Server::new(services, Style::default(), limits).unwrap();
    let listener = listener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = listener.local_addr().unwrap();
    Port {
        listener,
        start_line: None,
    }
    .serve(&server)
    .unwrap();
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
    let heavy_work = "analyse farben=7 stellen=6 strategie=erster\n";
    assert!(talk(bystander, heavy_work).await.contains("Summe: "));
}
