//! Who may stay connected.
//!
//! The server has a fixed number of seats, and a player needs one. To send a player
//! away for any reason, the server takes their seat, and their task gets a [`Dismissal`].

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tokio::sync::oneshot;
use tokio::time::{Duration, Instant, sleep_until};
use tracing::warn;

use super::text;
use crate::dialogue::Text;

/// On a full server, a player who has been idle for this long loses their seat to a newcomer.
const IDLE_BEFORE_DISPLACED: Duration = Duration::from_secs(10);

/// Receives the reason why a player's seat was taken away.
pub type Dismissal = oneshot::Receiver<Text>;

/// No number is used twice, so a dismissed player cannot affect their successor's seat.
type SeatNumber = u64;
type Players = FxHashMap<SeatNumber, Player>;

pub struct Seats {
    capacity: usize,
    next_number: AtomicU64,
    players: Mutex<Players>,
}

struct Player {
    peer: SocketAddr,
    /// This is `None` while the player waits for the server or for an opponent.
    idle_since: Option<Instant>,
    dismissal: oneshot::Sender<Text>,
}

impl Player {
    fn has_been_idle_for(&self, time: Duration) -> bool {
        self.idle_since.is_some_and(|since| since.elapsed() >= time)
    }

    fn dismiss(self, reason: Text) {
        // Sending fails only if the connection has just ended by itself.
        let _ = self.dismissal.send(reason);
    }
}

impl Seats {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            next_number: AtomicU64::new(0),
            players: Mutex::default(),
        }
    }

    pub fn taken(&self) -> usize {
        self.players.lock().len()
    }

    /// Seats a newcomer. On a full server, the newcomer is dismissed at once, and the
    /// returned [`Seat`] holds nothing. So a connection treats both cases alike.
    pub fn admit(self: &Arc<Self>, peer: SocketAddr) -> (Seat, Dismissal) {
        let (sender, dismissal) = oneshot::channel();
        let newcomer = Player {
            peer,
            idle_since: Some(Instant::now()),
            dismissal: sender,
        };
        let number = self.next_number.fetch_add(1, Relaxed);

        let mut players = self.players.lock();
        if players.len() >= self.capacity {
            displace_longest_idle(&mut players);
        }
        if players.len() < self.capacity {
            players.insert(number, newcomer);
        } else {
            warn!(%peer, "the server is full (--max-connections)");
            newcomer.dismiss(text::full());
        }

        let seat = Seat {
            seats: Arc::clone(self),
            number,
        };
        (seat, dismissal)
    }

    /// Dismisses each player once they have been idle for `limit`, and never returns.
    /// One timer for all players costs less than one for each.
    pub async fn keep_dismissing_idle(&self, limit: Duration) {
        loop {
            let next_due = self.dismiss_idle(limit);
            sleep_until(next_due).await;
        }
    }

    /// Returns the earliest time at which another player can reach the `limit`.
    fn dismiss_idle(&self, limit: Duration) -> Instant {
        let mut players = self.players.lock();
        for (_, player) in players.extract_if(|_, player| player.has_been_idle_for(limit)) {
            player.dismiss(text::idle(limit.as_secs()));
        }
        let earliest = longest_idle(&players).map_or_else(Instant::now, |(since, _)| since);
        earliest + limit
    }

    pub fn dismiss_all(&self, reason: &Text) {
        for (_, player) in self.players.lock().drain() {
            player.dismiss(reason.clone());
        }
    }
}

/// Frees the seat of the player who has been idle longest, if that was long enough.
fn displace_longest_idle(players: &mut Players) {
    if let Some((since, number)) = longest_idle(players)
        && since.elapsed() >= IDLE_BEFORE_DISPLACED
        && let Some(player) = players.remove(&number)
    {
        warn!(peer = %player.peer, "idle, and displaced by a newcomer (--max-connections)");
        player.dismiss(text::displaced());
    }
}

/// The seat that has been idle longest, and since when.
fn longest_idle(players: &Players) -> Option<(Instant, SeatNumber)> {
    let idle = players
        .iter()
        .filter_map(|(&number, player)| Some((player.idle_since?, number)));
    idle.min()
}

/// A player's hold on their seat. Dropping it makes room for another player.
pub struct Seat {
    seats: Arc<Seats>,
    number: SeatNumber,
}

impl Seat {
    /// The player counts as idle from now on.
    pub fn restart_idle_clock(&self) {
        self.set_idle_since(Some(Instant::now()));
    }

    /// The player waits for the server or for an opponent, which is not being idle.
    pub fn stop_idle_clock(&self) {
        self.set_idle_since(None);
    }

    fn set_idle_since(&self, since: Option<Instant>) {
        if let Some(player) = self.seats.players.lock().get_mut(&self.number) {
            player.idle_since = since;
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.players.lock().remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::{advance, timeout};

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn admit(seats: &Arc<Seats>) -> (Seat, Dismissal) {
        seats.admit(([192, 0, 2, 1], 1).into())
    }

    fn told((_, dismissal): &mut (Seat, Dismissal)) -> Option<Text> {
        dismissal.try_recv().ok()
    }

    #[tokio::test(start_paused = true)]
    async fn a_newcomer_displaces_the_longest_idle_after_ten_seconds() {
        let seats = Arc::new(Seats::new(3));
        let [mut computing, mut spoke, mut idle] = [(); 3].map(|()| admit(&seats));
        computing.0.stop_idle_clock();
        advance(SECOND).await;
        spoke.0.restart_idle_clock();
        advance(8 * SECOND).await;
        assert_eq!(told(&mut admit(&seats)), Some(text::full()));
        advance(SECOND).await;
        let mut newcomer = admit(&seats);
        assert_eq!(
            [&mut computing, &mut spoke, &mut idle, &mut newcomer].map(told),
            [None, None, Some(text::displaced()), None]
        );
        // The displaced player has no seat any more, so restarting their clock changes nothing.
        idle.0.restart_idle_clock();
        assert_eq!(told(&mut admit(&seats)), Some(text::full()));
        advance(5 * SECOND).await;
        assert_eq!(told(&mut admit(&seats)), None);
        assert_eq!(told(&mut spoke), Some(text::displaced()));
        // The last newcomer has left again, and so there is room.
        assert_eq!(told(&mut admit(&seats)), None);
    }

    #[tokio::test(start_paused = true)]
    async fn the_idle_are_dismissed_each_at_their_time() {
        let seats = Arc::new(Seats::new(3));
        let mut early = admit(&seats);
        advance(3 * SECOND).await;
        let [mut late, mut waiting] = [(); 2].map(|()| admit(&seats));
        waiting.0.stop_idle_clock();
        let mut sweeps = Box::pin(seats.keep_dismissing_idle(5 * SECOND));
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
