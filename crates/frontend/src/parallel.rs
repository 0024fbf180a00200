//! Runs one function on each header, on all of rayon's threads.
//!
//! Each use of a parallel iterator compiles a copy of rayon's splitting and joining. One task for
//! each header is far less code, and a header is enough work to be worth a task.

/// The result of `work` for each of `inputs`, in their order.
pub fn map<I: Send, O: Send>(inputs: Vec<I>, work: impl Fn(I) -> O + Sync) -> Vec<O> {
    let mut outputs: Vec<Option<O>> = inputs.iter().map(|_| None).collect();
    let work = &work;
    rayon::scope(|scope| {
        for (input, output) in inputs.into_iter().zip(&mut outputs) {
            scope.spawn(move |_| *output = Some(work(input)));
        }
    });
    outputs.into_iter().flatten().collect()
}
