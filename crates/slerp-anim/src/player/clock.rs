//! Where a layer is in its clip.

/// What a [`Layer`](crate::Layer) does at the end of its clip, or at the start if it plays in reverse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Repeat {
    /// Stops, and holds that pose.
    Once,
    /// Starts again from the other end.
    #[default]
    Loop,
    /// Turns round.
    PingPong,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub(super) repeat: Repeat,
    pub(super) speed: f64,
    pub(super) duration: f64,
    /// From zero to the duration. Until it is set or moves, it is the end that the speed leads away from.
    time: Option<f64>,
    /// Whether ping-pong has turned it round.
    is_returning: bool,
    pub(super) is_finished: bool,
}

impl Clock {
    pub(super) fn new(duration: f64) -> Self {
        Self {
            repeat: Repeat::Loop,
            speed: 1.0,
            duration,
            time: None,
            is_returning: false,
            is_finished: false,
        }
    }

    #[inline]
    pub(super) fn time(&self) -> f64 {
        self.time.unwrap_or(if self.speed < 0.0 { self.duration } else { 0.0 })
    }

    /// Goes to `time` in the clip, in the same direction, or to where it would be that long after the start.
    pub(super) fn seek(&mut self, time: f64) {
        self.is_finished = false;
        self.time = Some(time.clamp(0.0, self.duration));
        if self.repeat != Repeat::Once && self.time != Some(time) {
            self.is_returning = false;
            self.wrap(time);
        }
    }

    /// Moves on by `dt`, and returns how many times it reached an end.
    #[inline]
    pub(super) fn advance(&mut self, dt: f64) -> u32 {
        let is_reversed = self.is_returning && self.repeat == Repeat::PingPong;
        let step = if is_reversed { -dt * self.speed } else { dt * self.speed };
        let time = self.time() + step;
        if step == 0.0 {
            return 0;
        }
        if self.repeat == Repeat::Once {
            let (was_finished, before) = (self.is_finished, self.time);
            self.is_finished = if step > 0.0 { time >= self.duration } else { time <= 0.0 };
            self.time = Some(time.clamp(0.0, self.duration));
            return u32::from(self.is_finished && (!was_finished || self.time != before));
        }
        (self.time, self.is_finished) = (Some(time), false);
        if 0.0 <= time && time < self.duration { 0 } else { self.wrap(time) }
    }

    /// Goes to `time`, which is past an end, and returns how many ends that is.
    fn wrap(&mut self, time: f64) -> u32 {
        if self.duration == 0.0 {
            self.time = Some(0.0);
            return 0;
        }
        let (ends, offset) =
            slerp::internal::repeats(time.clamp(f64::MIN, f64::MAX), self.duration);
        let turns_round = self.repeat == Repeat::PingPong && ends & 1 == 1;
        self.is_returning ^= turns_round;
        self.time = Some(
            (if turns_round { self.duration - offset } else { offset }).clamp(0.0, self.duration),
        );
        ends.unsigned_abs().try_into().unwrap_or(u32::MAX)
    }
}
