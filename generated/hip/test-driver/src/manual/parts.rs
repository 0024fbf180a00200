//! The releases that take an object's parts along.

use super::Driver;
use bindery_driverkit::{Call, Outcome, defaults};

pub(crate) fn destroy(driver: &mut Driver, call: &mut Call) -> Outcome {
    for part in std::mem::take(&mut driver.ledger[call.subject()].data.parts) {
        driver.api.regions.retain(|_, region| region.1 != part);
        driver.ledger.release(part);
    }
    defaults::release(driver, call)
}
pub(crate) use {
    destroy as hipFreeMipmappedArray, destroy as hipModuleUnload, destroy as hipGraphDestroy,
};
