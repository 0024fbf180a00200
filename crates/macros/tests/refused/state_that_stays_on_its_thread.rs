#[bindery_macros::wrap]
unsafe extern "C" {
    #[handle(raw = *mut u8, state = std::rc::Rc<u8>, send)]
    type Lamp;
}

fn main() {}
