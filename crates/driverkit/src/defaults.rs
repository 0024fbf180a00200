//! The behaviours that follow from the model alone.

use crate::{Api, Call, Driver, Outcome, Returns, Role};

/// Succeeds.
pub fn nothing<A: Api>(_: &mut Driver<A>, _: &mut Call) -> Outcome {
    Ok(0)
}

/// Counts a reference.
pub fn retain<A: Api>(driver: &mut Driver<A>, call: &mut Call) -> Outcome {
    driver.ledger.retain(call.subject());
    Ok(0)
}

/// Gives up a reference.
pub fn release<A: Api>(driver: &mut Driver<A>, call: &mut Call) -> Outcome {
    if driver.ledger.release(call.subject()) {
        Ok(0)
    } else {
        Err(driver.fault(call, "it is released more often than it was retained"))
    }
}

/// Makes the object that the function returns, as a child of the handles that it takes.
pub fn create<A: Api>(driver: &mut Driver<A>, call: &mut Call) -> Outcome {
    let Returns::Handle(kind) = call.function.returns else {
        panic!("{} returns no handle", call.function.name);
    };
    let parents: Vec<_> = call.handles().iter().map(|handle| handle.2).collect();
    Ok(driver.ledger.create(kind, &parents))
}

/// Makes the object that comes back through a parameter, and gives its handle.
///
/// # Safety
/// As for a [`Behaviour`](crate::Behaviour).
pub unsafe fn make<A: Api>(driver: &mut Driver<A>, call: &mut Call) -> Outcome {
    let Some((name, Role::Made(kind))) = call.param(|role| matches!(role, Role::Made(_))) else {
        panic!("{} makes no handle", call.function.name);
    };
    let handle = driver.ledger.create(kind, &[]);
    // SAFETY: by its role, this is where the handle goes.
    unsafe { call.put(name, handle) };
    Ok(handle)
}

/// Answers an info query from the [`answers`](crate::Object::answers) of its first handle.
///
/// # Safety
/// As for a [`Behaviour`](crate::Behaviour).
pub unsafe fn info<A: Api>(driver: &mut Driver<A>, call: &mut Call) -> Outcome {
    let (key, _) = call.param(|role| role == Role::Key).ok_or(A::INVALID)?;
    let subject = Some(call.subject()).filter(|handle| *handle != 0);
    let answers = &driver.ledger[subject.ok_or(A::INVALID)?].answers;
    let answer = answers.get(&(call.get(key) as u32)).ok_or(A::INVALID)?;
    // SAFETY: by the contract.
    unsafe { reply::<A>(call, answer) }
}

/// Answers an info query with these bytes.
///
/// # Safety
/// As for a [`Behaviour`](crate::Behaviour).
pub unsafe fn reply<A: Api>(call: &Call, answer: &[u8]) -> Outcome {
    let Some((name, Role::Answer(room, size))) =
        call.param(|role| matches!(role, Role::Answer(..)))
    else {
        panic!("{} is no info query", call.function.name);
    };
    if call.get(name) != 0 {
        if call.get(room) < answer.len() {
            return Err(A::INVALID);
        }
        // SAFETY: the caller has room for the answer.
        unsafe { std::ptr::copy(answer.as_ptr(), call.pointer(name), answer.len()) };
    }
    // SAFETY: by its role, this is where the size goes.
    unsafe { call.put(size, answer.len()) };
    Ok(0)
}
