//! A driver's state, and the checks that come before every behaviour.

use crate::{Call, Handle, Ledger, Returns, Role, defaults};
use std::collections::{BTreeMap, BTreeSet};

/// A call's result as a word, or the status that it fails with.
pub type Outcome = Result<usize, i32>;

/// What a function does, once its handles are known to be live.
///
/// # Safety
/// The call is in progress, and its arguments keep the C function's rules.
pub type Behaviour<A> = unsafe fn(&mut Driver<A>, &mut Call) -> Outcome;

type Wait<A> = Box<dyn FnMut(&mut Driver<A>) -> Option<Outcome> + Send>;

/// The state that is particular to one API.
pub trait Api: Default + Send + 'static {
    /// What each object holds.
    type Data: Default + Send;
    /// The status for a bad argument.
    const INVALID: i32;

    /// Makes the objects that exist from the start.
    fn start(driver: &mut Driver<Self>);

    /// Whether a constant stands for an object of this kind, which the ledger does not have.
    fn is_built_in(_kind: &str, _handle: Handle) -> bool {
        false
    }

    /// Says why the API forbids a call whose handles are live, if it does.
    fn objection(driver: &Driver<Self>, call: &Call) -> Option<String>;

    /// Queues a command that has no effect on memory.
    ///
    /// # Safety
    /// As for a [`Behaviour`].
    unsafe fn command(driver: &mut Driver<Self>, call: &mut Call) -> Outcome;
}

/// All that a test driver knows.
#[derive(Default)]
pub struct Driver<A: Api> {
    /// The API's own state.
    pub api: A,
    /// The objects.
    pub ledger: Ledger<A::Data>,
    /// The calls since the last reset, in the order in which they returned.
    pub log: Vec<Call>,
    /// Every function that has succeeded in this process. A reset keeps it.
    pub succeeded: BTreeSet<&'static str>,
    /// Raw answers to info queries, by key. They come before every object's own.
    pub overrides: BTreeMap<u32, Vec<u8>>,
    /// The function that [`Self::fail_nth`] has hit.
    pub injected: Option<&'static str>,
    failing: BTreeMap<&'static str, i32>,
    scripted: BTreeMap<&'static str, Vec<(&'static str, Vec<u8>)>>,
    countdown: Option<(usize, i32)>,
    pub(crate) wait: Option<Wait<A>>,
    pub(crate) in_job: bool,
    /// How many threads are waiting for a change.
    pub(crate) waiters: usize,
}

impl<A: Api> Driver<A> {
    /// Starts afresh, with handles that have not been seen before.
    pub fn reset(&mut self) {
        self.ledger.clear();
        self.log.clear();
        self.failing.clear();
        self.scripted.clear();
        self.overrides.clear();
        (self.api, self.injected, self.countdown) = Default::default();
        A::start(self);
    }

    /// Makes the next call of a function fail, without effect.
    pub fn fail_next(&mut self, function: &'static str, status: i32) {
        self.failing.insert(function, status);
    }

    /// Makes the next call of a function write these bytes through a parameter, and succeed
    /// without any other effect. Repeat it for further parameters.
    ///
    /// # Safety
    /// That call has room for the bytes there.
    pub unsafe fn answer_next(
        &mut self,
        function: &'static str,
        param: &'static str,
        bytes: &[u8],
    ) {
        let answers = self.scripted.entry(function).or_default();
        answers.push((param, bytes.into()));
    }

    /// Lets `n` calls pass and makes the next one fail, without effect. Releases and functions
    /// without a result are not counted, since no caller can recover from those.
    pub fn fail_nth(&mut self, n: usize, status: i32) {
        (self.countdown, self.injected) = (Some((n, status)), None);
    }

    /// Records that the caller broke a rule, and gives the status to fail with.
    pub fn fault(&mut self, call: &Call, what: impl std::fmt::Display) -> i32 {
        let name = call.function.name;
        self.ledger.faults.push(format!("{name}: {what}"));
        A::INVALID
    }

    /// Keeps the present call from returning until `poll` gives its outcome. Other threads can
    /// call the driver meanwhile.
    pub fn block(&mut self, poll: impl FnMut(&mut Self) -> Option<Outcome> + Send + 'static) {
        self.wait = Some(Box::new(poll));
    }

    /// Passes a call's outcome through `finish`: now or, if the call blocks, when it returns.
    pub fn then(
        &mut self,
        outcome: Outcome,
        finish: impl Fn(&mut Self, Outcome) -> Outcome + Send + 'static,
    ) -> Outcome {
        let Some(mut poll) = self.wait.take() else {
            return finish(self, outcome);
        };
        self.block(move |driver| poll(driver).map(|outcome| finish(driver, outcome)));
        outcome
    }

    /// # Safety
    /// As for a [`Behaviour`].
    pub(crate) unsafe fn perform(&mut self, call: &mut Call, behaviour: Behaviour<A>) -> Outcome {
        self.admit(call)?;
        if let Some(answers) = self.scripted.remove(call.function.name) {
            for (param, bytes) in answers {
                // SAFETY: by the contract of `answer_next`.
                unsafe { std::ptr::copy(bytes.as_ptr(), call.pointer(param), bytes.len()) };
            }
            return Ok(0);
        }
        let is_query = call
            .param(|role| matches!(role, Role::Answer(..)))
            .is_some();
        let key = call.param(|role| is_query && role == Role::Key);
        // SAFETY: by the contract, and the handles are live.
        unsafe {
            match key.and_then(|(key, _)| self.overrides.get(&(call.get(key) as u32))) {
                Some(answer) => defaults::reply::<A>(call, answer),
                None => behaviour(self, call),
            }
        }
    }

    fn admit(&mut self, call: &Call) -> Result<(), i32> {
        for (name, kind, handle) in call.handles() {
            if !self.ledger.is_live(kind, handle) && !A::is_built_in(kind, handle) {
                return Err(self.fault(call, format!("`{name}` is no live {kind}")));
            }
        }
        if let Some(objection) = A::objection(self, call) {
            return Err(self.fault(call, objection));
        }
        if let Some(status) = self.failing.remove(call.function.name) {
            return Err(status);
        }
        let releases = call
            .param(|role| matches!(role, Role::Released(_)))
            .is_some();
        if releases || call.function.returns == Returns::Nothing {
            return Ok(());
        }
        match self.countdown.take() {
            Some((0, status)) => {
                self.injected = Some(call.function.name);
                return Err(status);
            }
            countdown => self.countdown = countdown.map(|(n, status)| (n - 1, status)),
        }
        Ok(())
    }
}
