//! HIP's calls act on the thread's current device, so each handle carries its own.

use super::vocabulary::*;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub(crate) struct Home {
    /// Negative for what belongs to no device.
    device: c_int,
    /// It is a stream that records a graph, or an event from one.
    captured: bool,
}

/// Puts the thread's current device back when it is dropped.
pub(crate) struct Entered(Option<Previous>);

#[derive(Clone, Copy)]
enum Previous {
    Device(Device),
    /// On NVIDIA the thread had no context. To set its device again would start one there.
    NoContext,
}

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
            Err(self.wrong_device_error(other))
        }
    }

    #[cold]
    fn wrong_device_error(self, other: Self) -> Fault {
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
        self.make_current()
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
    pub(crate) fn make_current(self) -> Result<Entered> {
        if self.device < 0 {
            return Ok(Entered(None));
        }
        let previous = Device::current()?;
        if previous.0 == self.device {
            return Ok(Entered(None));
        }
        self.switch_from(previous)
    }

    fn switch_from(self, previous: Device) -> Result<Entered> {
        if !on_amd() {
            let mut context = null_mut();
            // SAFETY: the pointer is to one context.
            unsafe { checked!(hipCtxGetCurrent(&mut context)) }?;
            if context.is_null() {
                // SAFETY: the context is never released.
                unsafe { checked!(hipCtxSetCurrent(self.primary_context()?)) }?;
                return Ok(Entered(Some(Previous::NoContext)));
            }
        }
        self.device().make_current()?;
        Ok(Entered(Some(Previous::Device(previous))))
    }

    /// The context that CUDA's runtime uses for the device. Unlike setting the device, making this
    /// current leaves no trace in the runtime's record of the thread.
    fn primary_context(self) -> Result<sys::hipCtx_t> {
        static RETAINED: Mutex<BTreeMap<c_int, usize>> = Mutex::new(BTreeMap::new());
        let (mut retained, mut context) = (lock(&RETAINED), null_mut());
        if let Some(address) = retained.get(&self.device) {
            return Ok(std::ptr::with_exposed_provenance_mut(*address));
        }
        // SAFETY: the pointer is to one context.
        unsafe { checked!(hipDevicePrimaryCtxRetain(&mut context, self.device)) }?;
        retained.insert(self.device, context.expose_provenance());
        Ok(context)
    }

    /// Before a call that finds its device through its handle. CUDA would still start a context on
    /// the thread's own device.
    pub(crate) fn visit_on_nvidia(self) -> Option<Entered> {
        (!on_amd()).then(|| self.make_current().ok())?
    }

    /// Before a release that needs nothing but the device.
    #[inline]
    pub(crate) fn current<S>(self, _: &S) -> Option<Entered> {
        self.make_current().ok()
    }

    /// Before the release of what commands may still be using.
    #[inline]
    pub(crate) fn wait_for_commands(self, state: &impl Resource) -> Option<Entered> {
        state
            .usage()
            .is_none_or(Usage::wait_until_done)
            .then(|| self.make_current().ok())?
    }

    /// Before the release of what a running kernel may be using, which AMD does not wait for.
    #[inline]
    pub(crate) fn wait_for_device<S>(self, _: &S) -> Option<Entered> {
        self.device()
            .wait_until_done()
            .then(|| self.make_current().ok())?
    }
}

impl Drop for Entered {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(previous) = self.0 {
            previous.restore();
        }
    }
}

impl Previous {
    fn restore(self) {
        // It was current a moment ago, so there is nothing better to try.
        let _ = match self {
            Self::Device(device) => device.make_current(),
            // SAFETY: null takes the thread's context away.
            Self::NoContext => unsafe { checked!(hipCtxSetCurrent(null_mut())) },
        };
    }
}
