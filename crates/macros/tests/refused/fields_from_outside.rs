mod lamps {
    #[bindery_macros::wrap]
    unsafe extern "C" {
        #[handle(raw = *mut u8, release = c_free)]
        pub type Lamp;
        fn c_free(lamp: *mut u8);
    }
}

fn twin(lamp: &lamps::Lamp) -> lamps::Lamp {
    lamps::Lamp { raw: lamp.as_raw() }
}

fn main() {}
