//! Who may stay. Every reason to send a player away comes through their seat.

use std::net::SocketAddr;
use std::os::fd::RawFd;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tokio::sync::oneshot;
use tokio::time::{Duration, Instant, sleep_until};
use tracing::warn;

use super::text;
use crate::dialogue::Text;

/// On a full server, whoever has been silent this long makes way for a newcomer.
const SILENCE_THAT_YIELDS: Duration = Duration::from_secs(10);

/// Tells a player why their seat is gone.
pub type Notice = oneshot::Receiver<Text>;

/// The players, each by the descriptor of their socket.
type Guests = FxHashMap<RawFd, Guest>;

#[derive(Default)]
pub struct Seats(Mutex<Guests>);

struct Guest {
    peer: SocketAddr,
    /// `None` while the player waits for us or for an opponent.
    silent_since: Option<Instant>,
    sender: oneshot::Sender<Text>,
}

impl Seats {
    /// A newcomer's seat. If there is no room, the notice has come already.
    pub fn admit(&self, socket: RawFd, peer: SocketAddr, capacity: usize) -> (Seat<'_>, Notice) {
        let (mut guests, (sender, notice)) = (self.0.lock(), oneshot::channel());
        let newcomer = Guest {
            peer,
            silent_since: Some(Instant::now()),
            sender,
        };
        guests.insert(socket, newcomer);
        if guests.len() > capacity {
            let (leaver, reason) = match longest_silent(&guests) {
                Some((since, silent)) if since.elapsed() >= SILENCE_THAT_YIELDS => {
                    warn!(peer = %guests[&silent].peer, "silent, and displaced by a newcomer (--max-connections)");
                    (silent, text::displaced())
                }
                _ => {
                    warn!(%peer, "the server is full (--max-connections)");
                    (socket, text::full())
                }
            };
            let _ = guests.remove(&leaver).map(|it| it.sender.send(reason));
        }
        (Seat(&self.0, socket), notice)
    }

    /// One timer for all players costs less than one each. It never returns.
    pub async fn dismiss_idle(&self, limit: Duration) {
        loop {
            let now = Instant::now();
            let is_idle = |since: Option<_>| since.is_some_and(|since| now - since >= limit);
            self.dismiss(text::idle(limit.as_secs()), is_idle);
            let longest = longest_silent(&self.0.lock());
            sleep_until(longest.map_or(now, |(since, _)| since) + limit).await;
        }
    }

    /// `leaves` is asked for each player, with the time since which they have been silent.
    pub fn dismiss(&self, reason: Text, leaves: impl Fn(Option<Instant>) -> bool) {
        for (_, guest) in self.0.lock().extract_if(|_, it| leaves(it.silent_since)) {
            let _ = guest.sender.send(reason.clone());
        }
    }
}

fn longest_silent(guests: &Guests) -> Option<(Instant, RawFd)> {
    let silence = |(&socket, guest): (_, &Guest)| Some((guest.silent_since?, socket));
    guests.iter().filter_map(silence).min()
}

/// Dropping it makes room for another player. It must not outlive its socket.
pub struct Seat<'a>(&'a Mutex<Guests>, RawFd);

impl Seat<'_> {
    /// Starts the player's silence afresh. While they wait for somebody else, it does not count.
    pub fn restart_silence(&self, waits: bool) {
        if let Some(guest) = self.0.lock().get_mut(&self.1) {
            guest.silent_since = (!waits).then(Instant::now);
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.lock().remove(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::{advance, timeout};

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn admit(seats: &Seats, socket: RawFd) -> (Seat<'_>, Notice) {
        seats.admit(socket, ([192, 0, 2, 1], 1).into(), 3)
    }

    fn told((_, notice): &mut (Seat, Notice)) -> Option<Text> {
        notice.try_recv().ok()
    }

    #[tokio::test(start_paused = true)]
    async fn a_newcomer_displaces_the_longest_silent_after_ten_seconds() {
        let seats = Seats::default();
        let [mut computing, mut spoke, mut silent] = [1, 2, 3].map(|socket| admit(&seats, socket));
        computing.0.restart_silence(true);
        advance(SECOND).await;
        spoke.0.restart_silence(false);
        advance(8 * SECOND).await;
        assert_eq!(told(&mut admit(&seats, 4)), Some(text::full()));
        advance(SECOND).await;
        let mut newcomer = admit(&seats, 4);
        assert_eq!(
            [&mut computing, &mut spoke, &mut silent, &mut newcomer].map(told),
            [None, None, Some(text::displaced()), None]
        );
        // One who is already leaving has no second seat to give.
        silent.0.restart_silence(false);
        assert_eq!(told(&mut admit(&seats, 5)), Some(text::full()));
        advance(5 * SECOND).await;
        assert_eq!(told(&mut admit(&seats, 5)), None);
        assert_eq!(told(&mut spoke), Some(text::displaced()));
        // The last newcomer has left again, and so there is room.
        assert_eq!(told(&mut admit(&seats, 5)), None);
    }

    #[tokio::test(start_paused = true)]
    async fn the_idle_are_dismissed_each_at_their_time() {
        let seats = Seats::default();
        let mut early = admit(&seats, 1);
        advance(3 * SECOND).await;
        let [mut late, mut waiting] = [2, 3].map(|socket| admit(&seats, socket));
        waiting.0.restart_silence(true);
        let mut sweeps = Box::pin(seats.dismiss_idle(5 * SECOND));
        let idle = || Some(text::idle(5));
        for (passed, expected) in [
            (SECOND, [None, None, None]),
            (2 * SECOND, [idle(), None, None]),
            (3 * SECOND, [None, idle(), None]),
            (60 * SECOND, [None, None, None]),
        ] {
            assert!(timeout(passed, &mut sweeps).await.is_err());
            assert_eq!([&mut early, &mut late, &mut waiting].map(told), expected);
        }
    }
}
