//! A room's seats, and their unique names.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;

use rand::Rng;

use super::class::{Listed, Pupil, short_names};
use crate::games::Strength;
use crate::limits::LIMITS;
use crate::message::{MAX_TEAMS, Team};
use crate::protocol::Name;
use crate::random;

/// A name that is taken gets the lowest free number up to this. Beyond it, the number is random.
const COUNTED_NAMES: usize = 40;

/// A seat's index in the order of joining. An ID is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatId(pub u32);

impl SeatId {
    /// The `seat` of a table, which counts from 1.
    pub fn number(self) -> u32 {
        self.0 + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatStatus {
    Held,
    Left,
    Removed { had_left: bool },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub name: Name,
    pub status: SeatStatus,
    bot: Option<Strength>,
    pub team: Option<Team>,
    pub has_moved: bool,
    /// The host made this seat for a pupil.
    pub is_pupil: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seats {
    all: Vec<Seat>,
    /// The held seats, by `Name::key`.
    held: HashMap<String, SeatId>,
    /// How many held seats have each `Name::appearance`. The count can exceed 1 in a room that
    /// version 0.1.0 stored, because that version allowed names that look alike.
    appearances: HashMap<String, u32>,
    /// The held seats that are bots.
    bots: Vec<(SeatId, Strength)>,
    /// The class list. It has the removed pupils too, but not the erased ones.
    pupils: BTreeMap<SeatId, Pupil>,
    teams: Option<u8>,
    /// How many held seats each team has.
    team_sizes: [u32; MAX_TEAMS as usize],
}

impl Seats {
    pub fn add(&mut self, name: Name, bot: Option<Strength>) -> SeatId {
        let id = self.next_id();
        self.bots.extend(bot.map(|strength| (id, strength)));
        self.take_name(&name, id);
        self.all.push(Seat {
            name,
            status: SeatStatus::Held,
            bot,
            team: None,
            has_moved: false,
            is_pupil: false,
        });
        self.set_team(id, self.smallest_team());
        id
    }

    /// Adds a pupil's seat, which has no name of its own until it is identified.
    pub fn add_pupil(&mut self) {
        let id = self.add(Name::of_erased_pupil(self.next_id().number()), None);
        self.all[id.0 as usize].is_pupil = true;
    }

    /// Sets or erases a seat's entry in the class list. Returns `None` if the seat is not a pupil's.
    pub fn identify(&mut self, id: SeatId, pupil: Option<Pupil>) -> Option<()> {
        self.all.get(id.0 as usize).filter(|seat| seat.is_pupil)?;
        let erased = || Name::of_erased_pupil(id.number());
        self.rename(id, pupil.as_ref().map_or_else(erased, |it| it.name.clone()));
        self.pupils.remove(&id);
        self.pupils.extend(pupil.map(|it| (id, it)));
        Some(())
    }

    pub fn pupils(&self) -> &BTreeMap<SeatId, Pupil> {
        &self.pupils
    }

    pub fn is_erased(&self, id: SeatId) -> bool {
        self[id].is_pupil && !self.pupils.contains_key(&id)
    }

    /// The name from the class list, or else the seat's name with its spaces.
    pub fn full_name(&self, id: SeatId) -> String {
        self.pupils.get(&id).map_or_else(|| self[id].name.spaced(), Pupil::full_name)
    }

    /// The entries that these people would get in the class list, each with a free name. The names
    /// of removed pupils are not free, so that the host can still bring those pupils back.
    pub fn new_pupils(&self, people: &[&Listed], rng: &mut dyn Rng) -> Vec<Pupil> {
        let taken = self.held().chain(self.pupils.keys().copied()).map(|id| &self[id].name);
        let pupil = |(name, listed): (Name, &&Listed)| Pupil {
            name,
            full_name: Some(listed.full_name.clone()).filter(|it| !it.is_empty()),
            student: listed.student.clone(),
            salt: rng.next_u64(),
        };
        short_names(people, taken).into_iter().zip(people).map(pupil).collect()
    }

    /// Gives up a seat, and frees its name if the seat was still held.
    pub fn vacate(&mut self, id: SeatId, status: SeatStatus) {
        self.release_name(id);
        self.count_in_team(id, -1);
        self.bots.retain(|&(bot, _)| bot != id);
        if let Some(seat) = self.all.get_mut(id.0 as usize) {
            seat.status = status;
        }
    }

    /// Undoes a removal, or else a player's leaving. Returns `None` if the seat is held, or if its name
    /// has since been taken.
    pub fn restore(&mut self, id: SeatId) -> Option<()> {
        let seat = self.all.get(id.0 as usize)?.clone();
        let status = match seat.status {
            SeatStatus::Removed { had_left: true } => SeatStatus::Left,
            SeatStatus::Held => return None,
            _ if self.find(&seat.name).is_some() => return None,
            SeatStatus::Removed { .. } | SeatStatus::Left => SeatStatus::Held,
        };
        self.all.get_mut(id.0 as usize)?.status = status;
        if status == SeatStatus::Held {
            self.take_name(&seat.name, id);
            self.bots.extend(seat.bot.map(|strength| (id, strength)));
            self.count_in_team(id, 1);
            self.set_team(id, seat.team.or(self.smallest_team()));
        }
        Some(())
    }

    pub fn note_move(&mut self, id: SeatId) {
        self.all.get_mut(id.0 as usize).into_iter().for_each(|seat| seat.has_moved = true);
    }

    /// Whether anybody but a bot has ever had a seat.
    pub fn has_had_people(&self) -> bool {
        self.all.iter().any(|seat| seat.bot.is_none())
    }

    pub fn rename(&mut self, id: SeatId, name: Name) {
        if self.is_held(id) {
            self.release_name(id);
            self.take_name(&name, id);
        }
        if let Some(seat) = self.all.get_mut(id.0 as usize) {
            seat.name = name;
        }
    }

    /// Divides the players into `count` teams. This does nothing if there are that many already.
    pub fn form_teams(&mut self, count: Option<u8>) {
        if std::mem::replace(&mut self.teams, count) != count {
            self.team_sizes = Default::default();
            self.all.iter_mut().for_each(|seat| seat.team = None);
            for seat in self.held().collect::<Vec<_>>() {
                self.set_team(seat, self.smallest_team());
            }
        }
    }

    /// Puts these players into teams whose sizes differ by at most one, moving as few as possible.
    /// The newest players move first.
    pub fn even_teams(&self, players: impl Iterator<Item = SeatId>) -> Vec<(SeatId, Team)> {
        let mut teams: Vec<_> = Team::first(self.teams).map(|team| (team, Vec::new())).collect();
        for (seat, team) in players.filter_map(|seat| Some((seat, self[seat].team?))) {
            teams.get_mut(team.index()).into_iter().for_each(|team| team.1.push(seat));
        }
        while let Some(fewest) = teams.iter().map(|team| team.1.len()).min()
            && let Some((_, largest)) = teams.iter_mut().max_by_key(|team| team.1.len())
            && largest.len() > fewest + 1
            && let Some(seat) = largest.pop()
            && let Some((_, smallest)) = teams.iter_mut().find(|team| team.1.len() == fewest)
        {
            smallest.push(seat);
        }
        let members = |(team, seats): (Team, Vec<_>)| seats.into_iter().map(move |it| (it, team));
        teams.into_iter().flat_map(members).collect()
    }

    pub fn set_team(&mut self, id: SeatId, team: Option<Team>) {
        self.count_in_team(id, -1);
        if let Some(seat) = self.all.get_mut(id.0 as usize) {
            seat.team = team;
        }
        self.count_in_team(id, 1);
    }

    fn smallest_team(&self) -> Option<Team> {
        Team::first(self.teams).min_by_key(|team| self.team_sizes[team.index()])
    }

    fn count_in_team(&mut self, id: SeatId, change: i32) {
        if let Some(team) = self.is_held(id).then(|| self[id].team).flatten() {
            let size = &mut self.team_sizes[team.index()];
            *size = size.saturating_add_signed(change);
        }
    }

    /// Every seat that was ever taken, in the order of joining.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = (SeatId, &Seat)> {
        self.all.iter().enumerate().map(|(index, seat)| (SeatId(index as u32), seat))
    }

    fn take_name(&mut self, name: &Name, id: SeatId) {
        self.held.insert(name.key(), id);
        *self.appearances.entry(name.appearance()).or_default() += 1;
    }

    fn release_name(&mut self, id: SeatId) {
        if self.is_held(id) {
            let (key, appearance) = (self[id].name.key(), self[id].name.appearance());
            self.held.remove(&key);
            if let Some(count @ 2..) = self.appearances.remove(&appearance) {
                self.appearances.insert(appearance, count - 1);
            }
        }
    }

    /// Whether a held seat other than `own` has this name, or one that looks the same.
    pub fn is_taken(&self, name: &Name, own: Option<SeatId>) -> bool {
        let appearance = name.appearance();
        let is_own = own.is_some_and(|own| self[own].name.appearance() == appearance);
        self.find(name).is_some_and(|seat| Some(seat) != own)
            || self.appearances.get(&appearance).is_some_and(|&count| count > u32::from(is_own))
    }

    pub fn next_id(&self) -> SeatId {
        SeatId(self.all.len() as u32)
    }

    pub fn is_full(&self) -> bool {
        self.count() >= LIMITS.seats || self.is_used_up()
    }

    /// Whether the room has used all its seat IDs, so that even a vacated seat cannot be replaced.
    pub fn is_used_up(&self) -> bool {
        self.all.len() >= LIMITS.seats_ever
    }

    pub fn bots(&self) -> &[(SeatId, Strength)] {
        &self.bots
    }

    pub fn is_bot(&self, id: SeatId) -> bool {
        self[id].bot.is_some()
    }

    pub fn is_held(&self, id: SeatId) -> bool {
        self.all.get(id.0 as usize).is_some_and(|seat| seat.status == SeatStatus::Held)
    }

    pub fn is_removed(&self, id: SeatId) -> bool {
        self.all
            .get(id.0 as usize)
            .is_none_or(|seat| matches!(seat.status, SeatStatus::Removed { .. }))
    }

    /// For each `Name::key`, the latest seat of that name whose player left.
    pub fn latest_leavers(&self) -> HashMap<String, SeatId> {
        let leavers = self.all().filter(|(_, seat)| seat.status == SeatStatus::Left);
        leavers.map(|(id, seat)| (seat.name.key(), id)).collect()
    }

    /// The removed seats that the host can bring back.
    pub fn restorable(&self) -> impl Iterator<Item = SeatId> {
        self.all().map(|(id, _)| id).filter(|&id| self.is_removed(id) && !self.is_erased(id))
    }

    /// The latest removed seat of this name. One that has played comes before one that has not.
    pub fn find_removed(&self, name: &Name) -> Option<SeatId> {
        let key = name.key();
        self.restorable()
            .filter(|&id| self[id].name.key() == key)
            .max_by_key(|&id| self[id].has_moved)
    }

    /// The held seat of this name.
    pub fn find(&self, name: &Name) -> Option<SeatId> {
        self.held.get(&name.key()).copied()
    }

    /// Returns `wanted`, or a random name if that is `None`. A number is added if the name is
    /// taken.
    pub fn free_name(&self, wanted: Option<Name>, rng: &mut dyn Rng) -> Name {
        let wanted = wanted.unwrap_or_else(|| Name::friendly(rng));
        let mut name = wanted.clone();
        let mut number = 1;
        while self.is_taken(&name, None) {
            // Trying each number in order would be slow if thousands of players share a name.
            number = if number < COUNTED_NAMES {
                number + 1
            } else {
                COUNTED_NAMES + random::below(900_000, rng)
            };
            name = wanted.numbered(number);
        }
        name
    }

    /// How many seats are held.
    pub fn count(&self) -> usize {
        self.held.len()
    }

    /// The held seats, in the order of joining.
    pub fn held(&self) -> impl DoubleEndedIterator<Item = SeatId> {
        (0..self.all.len() as u32).map(SeatId).filter(|&id| self.is_held(id))
    }
}

impl Index<SeatId> for Seats {
    type Output = Seat;

    fn index(&self, id: SeatId) -> &Seat {
        &self.all[id.0 as usize]
    }
}
