use bindery_macros::{Call, Error, HostMemory};

struct Crane;
struct Pending<H>(H);
struct Work;

impl Work {
    fn begin(_: &Crane, _: Call<Error>) -> Self { Self }
    fn lends(&mut self) -> Result<(), Error> { Ok(()) }
    fn ready(&mut self) -> Result<(), Error> { Ok(()) }
    fn hold<H>(self, host: H) -> Result<Pending<H>, Error> { Ok(Pending(host)) }
}

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(Crane::load)]
    #[on(&self)]
    #[command(Work, defer = (), hold = Pending)]
    safe fn crane_load(#[slice(len = count)] #[until] crates: *const u8, count: usize);
}

fn forget(lent: impl HostMemory<u8>) {
    std::mem::forget(Crane.load(lent));
}

fn main() {}
