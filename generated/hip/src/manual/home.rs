//! HIP's calls act on the thread's current device, so each handle carries its own.

use super::vocabulary::*;

#[derive(Clone, Copy)]
pub(crate) struct Home {
    /// Negative for what belongs to no device.
    device: c_int,
    /// It is a stream that records a graph, or an event from one.
    captured: bool,
}

/// Puts the thread's current device back when it is dropped.
pub(crate) struct Entered(Option<c_int>);

impl Home {
    #[inline(always)]
    pub(crate) const fn of(device: c_int) -> Self {
        Self {
            device,
            captured: false,
        }
    }

    /// For the compiler's handles, which work without a device.
    #[inline]
    pub(crate) unsafe fn nowhere<R>(_: R) -> Result<Self> {
        Ok(Self::of(-1))
    }

    #[inline]
    pub(crate) fn captured(self) -> Self {
        Self {
            captured: true,
            ..self
        }
    }

    #[inline]
    pub(crate) fn device(self) -> Device {
        Device(self.device)
    }

    #[inline(always)]
    pub(crate) fn admit(self, other: Self) -> Result<(), Fault> {
        if self.device == other.device {
            Ok(())
        } else {
            Err(self.stranger(other))
        }
    }

    #[cold]
    fn stranger(self, other: Self) -> Fault {
        Fault::Argument(format!(
            "an argument belongs to device {}, but the call goes to device {}",
            other.device, self.device
        ))
    }

    /// Makes the device current, for a call that a capture cannot record. The runtime would run
    /// some of those at once, and spoil the capture for others.
    #[inline(always)]
    pub(crate) fn enter(self, call: Call) -> Result<Entered> {
        self.outside_capture(call)?;
        self.visit()
    }

    #[inline(always)]
    pub(crate) fn outside_capture(self, call: Call) -> Result<()> {
        if self.captured {
            return Err(Self::not_recordable(call));
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn not_recordable(call: Call) -> Error {
        call.error(Fault::Argument("a capture cannot record this".into()))
    }

    /// Makes the device current.
    #[inline(always)]
    pub(crate) fn visit(self) -> Result<Entered> {
        if self.device < 0 {
            return Ok(Entered(None));
        }
        let previous = Device::current()?.0;
        if previous == self.device {
            return Ok(Entered(None));
        }
        self.device().make_current()?;
        Ok(Entered(Some(previous)))
    }

    /// Before a release that needs nothing but the device.
    #[inline]
    pub(crate) fn current<S>(self, _: &S) -> Option<Entered> {
        self.visit().ok()
    }

    /// Before the release of what commands may still be using.
    #[inline]
    pub(crate) fn settled(self, state: &impl Resource) -> Option<Entered> {
        state
            .usage()
            .is_none_or(Usage::settle)
            .then(|| self.visit().ok())?
    }

    /// Before the release of what a running kernel may be using, which AMD does not wait for.
    #[inline]
    pub(crate) fn idle<S>(self, _: &S) -> Option<Entered> {
        self.device().settle().then(|| self.visit().ok())?
    }
}

impl Drop for Entered {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(previous) = self.0 {
            // It was current a moment ago, so there is nothing better to try.
            let _ = Device(previous).make_current();
        }
    }
}
