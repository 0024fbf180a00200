use bindery_hip::*;

fn escape(device: &Device) -> Result<Graph> {
    let mut escaped = None;
    Graph::capture(device, |capture| {
        escaped = Some(capture);
        Ok(())
    })
}

fn main() {}
