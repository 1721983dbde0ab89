//! Who may stay. Every reason to send a player away comes through their seat.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use slab::Slab;
use tokio::sync::oneshot;

/// On a full server, whoever has been silent this long makes way for a newcomer.
const SILENCE_THAT_YIELDS: Duration = Duration::from_secs(10);
/// How many connections without a seat may take their time to close.
pub const MOST_LEAVING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissal {
    Full,
    Displaced,
    Idle,
    Shutdown,
}

#[derive(Clone)]
pub struct Seats(Arc<Mutex<Hall>>);

struct Hall {
    capacity: usize,
    seated: usize,
    /// With those who were dismissed and have not left yet.
    guests: Slab<Guest>,
}

struct Guest {
    /// `None` while the player waits for us or for an opponent, or once dismissed.
    silent_since: Option<Instant>,
    /// `None` once dismissed.
    notice: Option<oneshot::Sender<Dismissal>>,
}

impl Hall {
    fn dismiss(&mut self, key: usize, reason: Dismissal) {
        let guest = &mut self.guests[key];
        guest.silent_since = None;
        if let Some(notice) = guest.notice.take() {
            self.seated -= 1;
            let _ = notice.send(reason);
        }
    }

    /// Since when each silent guest has been so, and their key.
    fn silent(&self) -> impl Iterator<Item = (Instant, usize)> {
        let guests = self.guests.iter();
        guests.filter_map(|(key, guest)| Some((guest.silent_since?, key)))
    }
}

impl Seats {
    pub fn new(capacity: usize) -> Self {
        Self(Arc::new(Mutex::new(Hall {
            capacity,
            seated: 0,
            guests: Slab::new(),
        })))
    }

    /// A newcomer's seat. If there is no room, it comes with its dismissal.
    pub fn admit(&self, now: Instant) -> Seat {
        let mut hall = self.0.lock();
        let (sender, notice) = oneshot::channel();
        let key = hall.guests.insert(Guest {
            silent_since: Some(now),
            notice: Some(sender),
        });
        hall.seated += 1;
        if hall.seated > hall.capacity {
            let longest = hall.silent().min();
            match longest.filter(|&(since, _)| now - since >= SILENCE_THAT_YIELDS) {
                Some((_, silent)) => hall.dismiss(silent, Dismissal::Displaced),
                None => hall.dismiss(key, Dismissal::Full),
            }
        }
        Seat {
            seats: self.clone(),
            key,
            notice,
        }
    }

    /// Dismisses whoever has been silent for `limit`, and returns when the next may have been.
    pub fn dismiss_idle(&self, limit: Duration, now: Instant) -> Instant {
        let mut hall = self.0.lock();
        let idle: Vec<_> = hall
            .silent()
            .filter(|&(since, _)| now - since >= limit)
            .collect();
        for (_, key) in idle {
            hall.dismiss(key, Dismissal::Idle);
        }
        hall.silent().min().map_or(now, |(since, _)| since) + limit
    }

    pub fn dismiss_all(&self) {
        let mut hall = self.0.lock();
        for key in Vec::from_iter(hall.guests.iter().map(|(key, _)| key)) {
            hall.dismiss(key, Dismissal::Shutdown);
        }
    }
}

/// Dropping it makes room for another player.
pub struct Seat {
    seats: Seats,
    key: usize,
    notice: oneshot::Receiver<Dismissal>,
}

impl Seat {
    pub fn set_silent_since(&self, since: Option<Instant>) {
        let guest = &mut self.seats.0.lock().guests[self.key];
        guest.silent_since = since.filter(|_| guest.notice.is_some());
    }

    /// Must not be called again once it has given a reason.
    pub fn poll_dismissal(&mut self, context: &mut Context) -> Poll<Dismissal> {
        let notice = Pin::new(&mut self.notice).poll(context);
        notice.map(|reason| reason.expect("the hall keeps a notice until it sends it"))
    }

    /// Whether there are descriptors to spare for an orderly close.
    pub fn may_linger(&self) -> bool {
        let hall = self.seats.0.lock();
        hall.guests[self.key].notice.is_some() || hall.guests.len() <= hall.capacity + MOST_LEAVING
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut hall = self.seats.0.lock();
        if hall.guests.remove(self.key).notice.is_some() {
            hall.seated -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dismissal(seat: &mut Seat) -> Option<Dismissal> {
        seat.notice.try_recv().ok()
    }

    fn clock() -> impl Fn(u64) -> Instant {
        let start = Instant::now();
        move |seconds| start + Duration::from_secs(seconds)
    }

    #[test]
    fn a_newcomer_displaces_the_longest_silent_after_ten_seconds() {
        let (seats, at) = (Seats::new(3), clock());
        let [mut computing, mut spoke, mut silent] = [0, 0, 1].map(|time| seats.admit(at(time)));
        computing.set_silent_since(None);
        spoke.set_silent_since(Some(at(2)));
        assert_eq!(dismissal(&mut seats.admit(at(10))), Some(Dismissal::Full));
        let mut newcomer = seats.admit(at(12));
        assert_eq!(
            [&mut computing, &mut spoke, &mut silent, &mut newcomer].map(dismissal),
            [None, None, Some(Dismissal::Displaced), None]
        );
        // One who is already leaving has no second seat to give.
        silent.set_silent_since(Some(at(0)));
        let _next = seats.admit(at(12));
        assert_eq!(dismissal(&mut spoke), Some(Dismissal::Displaced));
    }

    #[test]
    fn the_idle_are_dismissed_each_at_their_time() {
        let (seats, at, limit) = (Seats::new(2), clock(), Duration::from_secs(5));
        let [mut early, mut late] = [0, 3].map(|time| seats.admit(at(time)));
        assert_eq!(seats.dismiss_idle(limit, at(5)), at(8));
        assert_eq!(
            [&mut early, &mut late].map(dismissal),
            [Some(Dismissal::Idle), None]
        );
        assert_eq!(seats.dismiss_idle(limit, at(8)), at(13));
    }

    #[test]
    fn only_so_many_linger_without_a_seat() {
        let (seats, now) = (Seats::new(1), Instant::now());
        let mut guests: Vec<_> = (0..=MOST_LEAVING).map(|_| seats.admit(now)).collect();
        assert!(guests.iter().all(Seat::may_linger));
        guests.push(seats.admit(now));
        assert!(guests[0].may_linger() && !guests[1].may_linger());
    }
}
