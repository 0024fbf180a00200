//! The nodes of graphs and instances: adding, changing and reading them.

use super::schedule::Work;
use super::{Driver, GRAPH, code, copies, devices, either, graphs, nth, read, rules};
use bindery_driverkit::{Call, Handle, Outcome};
use bindery_hip_sys::*;
use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

/// A word in the names of the functions for a class of node, and the type that it reports.
pub(super) type Class = (&'static str, hipGraphNodeType);

/// The first that a function's name has is its class. AMD has several behind one type.
const CLASSES: &[Class] = &[
    ("Kernel", hipGraphNodeTypeKernel),
    ("1D", hipGraphNodeTypeMemcpy),
    ("MemcpyNode", hipGraphNodeTypeMemcpy),
    ("Memcpy", hipGraphNodeTypeMemcpy),
    ("Memset", hipGraphNodeTypeMemset),
    ("Host", hipGraphNodeTypeHost),
    ("EventRecord", hipGraphNodeTypeEventRecord),
    ("EventWait", hipGraphNodeTypeWaitEvent),
    ("ChildGraph", hipGraphNodeTypeGraph),
    ("MemAlloc", hipGraphNodeTypeMemAlloc),
    ("MemFree", hipGraphNodeTypeMemFree),
    ("Empty", hipGraphNodeTypeEmpty),
];

#[derive(Clone)]
pub(super) struct Node {
    pub(super) id: usize,
    /// The node that it is a clone of.
    pub(super) original: usize,
    pub(super) class: Class,
    pub(super) after: Vec<usize>,
    pub(super) work: Work,
    pub(super) enabled: bool,
    /// What its getter answers.
    params: Vec<u8>,
}

fn class(call: &Call) -> Option<Class> {
    CLASSES
        .iter()
        .copied()
        .find(|entry| call.function.name.contains(entry.0))
}

/// The live graph that has a node, and its place there.
pub(super) fn locate(driver: &mut Driver, call: &Call, id: usize) -> Result<(Handle, usize), i32> {
    let graphs = driver
        .ledger
        .remaining()
        .filter(|entry| entry.1.kind == GRAPH);
    let found = { graphs }.find_map(|(graph, object)| {
        Some((
            graph,
            object.data.nodes.iter().position(|node| node.id == id)?,
        ))
    });
    match found {
        Some(found) if devices::is_current(driver, found.0) => Ok(found),
        Some(_) => Err(driver.fault(call, "the node is not of the current device")),
        None => Err(driver.fault(call, "the node is in no live graph")),
    }
}

/// The node that a call names, in the instance if it names one too.
pub(super) fn named<'a>(driver: &'a mut Driver, call: &Call) -> Result<&'a mut Node, i32> {
    let id = either(call, &["node", "hNode", "hDst"]);
    let (graph, _) = locate(driver, call, id)?;
    let holder = call.find("hGraphExec").unwrap_or(graph);
    let fits = |node: &Node| node.id == id && class(call).is_none_or(|class| class == node.class);
    match driver.ledger[holder].data.nodes.iter().position(fits) {
        Some(index) => Ok(&mut driver.ledger[holder].data.nodes[index]),
        None => Err(driver.fault(call, "the node is absent or of the wrong kind")),
    }
}

/// On AMD a change to an instance reaches the launches that are under way.
pub(super) fn require_idle(driver: &mut Driver, call: &Call) -> Result<(), i32> {
    let user = call
        .find("hGraphExec")
        .and_then(|handle| rules::still_used(driver, handle));
    user.map_or(Ok(()), |user| Err(driver.fault(call, user)))
}

/// Adds a node of the call's class, and gives its number.
pub(super) fn insert(
    driver: &mut Driver,
    call: &Call,
    graph: Handle,
    after: Vec<usize>,
    (work, params): (Work, Vec<u8>),
) -> Outcome {
    let id = driver.api.serial();
    let nodes = &mut driver.ledger[graph].data.nodes;
    // Counting the graph's own nodes catches both a stranger and a repeat.
    if nodes.iter().filter(|node| after.contains(&node.id)).count() != after.len() {
        return Err(driver.fault(call, "a dependency is repeated, or of another graph"));
    }
    let class = class(call).expect("the function's name has a class");
    nodes.push(Node {
        id,
        original: 0,
        class,
        after,
        work,
        enabled: true,
        params,
    });
    Ok(id)
}

/// # Safety
/// The function can be called with the data for as long as a graph has the work.
pub(super) unsafe fn host_work(function: usize, data: usize) -> Work {
    // SAFETY: by the contract.
    Work::default().then(move || unsafe {
        let function: unsafe extern "C" fn(*mut c_void) =
            std::mem::transmute(with_exposed_provenance_mut::<()>(function));
        function(with_exposed_provenance_mut(data));
    })
}

/// What a call's last arguments have a node do, and what its getter will answer.
///
/// # Safety
/// As for a `Behaviour`.
unsafe fn describe(driver: &mut Driver, call: &Call) -> Result<(Work, Vec<u8>), i32> {
    let last = nth(call, call.function.params.len() - 1);
    let (argument, copy) = (call.get(last), call.bytes(last));
    // SAFETY: by the contract, and the class says which struct the argument is.
    let work = unsafe {
        match class(call).map(|class| class.0) {
            Some("Kernel") => {
                let p: hipKernelNodeParams = read(call, last);
                let threads = p.gridDim.x as usize * p.blockDim.x as usize;
                code::launch(driver, call, p.func.addr(), threads, p.kernelParams)?
            }
            Some("1D") => copies::flat_copy(driver, call)?,
            Some("MemcpyNode") => copies::box_copy(driver, call, read(call, last))?,
            Some("Memset") => copies::node_fill(driver, call, read(call, last))?,
            Some("Host") => {
                let [function, data] = read(call, last);
                host_work(function, data)
            }
            Some("EventRecord" | "EventWait") => Work::using(vec![argument]),
            Some("ChildGraph") => graphs::whole(driver, call, argument)?,
            _ => Work::default(),
        }
    };
    Ok((
        work,
        if copy.is_empty() {
            argument.to_ne_bytes().into()
        } else {
            copy.into()
        },
    ))
}

/// # Safety
/// The parameter points to that many nodes.
pub(super) unsafe fn list(call: &mut Call, name: &'static str, count: &str) -> Vec<usize> {
    // SAFETY: by the contract.
    unsafe { call.copy(name, call.get(count) * size_of::<usize>()) };
    call.list(name)
}

pub(crate) unsafe fn add(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe {
        let (after, action) = (
            list(call, "pDependencies", "numDependencies"),
            describe(driver, call)?,
        );
        call.put(
            "pGraphNode",
            insert(driver, call, call.get("graph"), after, action)?,
        );
    }
    Ok(0)
}
pub(crate) use {
    add as hipGraphAddKernelNode, add as hipGraphAddMemcpyNode1D, add as hipGraphAddMemcpyNode,
    add as hipGraphAddMemsetNode, add as hipGraphAddHostNode, add as hipGraphAddEmptyNode,
    add as hipGraphAddEventRecordNode, add as hipGraphAddEventWaitNode,
    add as hipGraphAddChildGraphNode, add as hipGraphAddMemAllocNode,
    add as hipGraphAddMemFreeNode,
};

pub(crate) unsafe fn set(driver: &mut Driver, call: &mut Call) -> Outcome {
    require_idle(driver, call)?;
    // SAFETY: by the caller's word.
    let action = unsafe { describe(driver, call) }?;
    let node = named(driver, call)?;
    (node.work, node.params) = action;
    Ok(0)
}
pub(crate) use {
    set as hipGraphKernelNodeSetParams, set as hipGraphExecKernelNodeSetParams,
    set as hipGraphMemcpyNodeSetParams1D, set as hipGraphExecMemcpyNodeSetParams1D,
    set as hipGraphMemcpyNodeSetParams, set as hipGraphExecMemcpyNodeSetParams,
    set as hipGraphMemsetNodeSetParams, set as hipGraphExecMemsetNodeSetParams,
    set as hipGraphHostNodeSetParams, set as hipGraphExecHostNodeSetParams,
    set as hipGraphEventRecordNodeSetEvent, set as hipGraphExecEventRecordNodeSetEvent,
    set as hipGraphEventWaitNodeSetEvent, set as hipGraphExecEventWaitNodeSetEvent,
    set as hipGraphExecChildGraphNodeSetParams,
};

pub(crate) unsafe fn get(driver: &mut Driver, call: &mut Call) -> Outcome {
    let params = &named(driver, call)?.params;
    // SAFETY: by the caller's word, and the getter of a class has the type of its setter.
    unsafe { std::ptr::copy(params.as_ptr(), call.pointer(nth(call, 1)), params.len()) };
    Ok(0)
}
pub(crate) use {
    get as hipGraphKernelNodeGetParams, get as hipGraphMemcpyNodeGetParams,
    get as hipGraphMemsetNodeGetParams, get as hipGraphEventRecordNodeGetEvent,
    get as hipGraphEventWaitNodeGetEvent, get as hipGraphChildGraphNodeGetGraph,
    get as hipGraphMemAllocNodeGetParams, get as hipGraphMemFreeNodeGetParams,
};

pub(crate) fn check(driver: &mut Driver, call: &mut Call) -> Outcome {
    named(driver, call).map(|_| 0)
}
pub(crate) use {
    check as hipGraphKernelNodeGetAttribute, check as hipGraphKernelNodeSetAttribute,
    check as hipGraphKernelNodeCopyAttributes,
};

pub(crate) unsafe fn hipGraphNodeGetType(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe { call.put("pType", named(driver, call)?.class.1) };
    Ok(0)
}

pub(crate) fn hipGraphNodeSetEnabled(driver: &mut Driver, call: &mut Call) -> Outcome {
    require_idle(driver, call)?;
    named(driver, call)?.enabled = call.get("isEnabled") != 0;
    Ok(0)
}

pub(crate) unsafe fn hipGraphNodeGetEnabled(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe { call.put("isEnabled", u32::from(named(driver, call)?.enabled)) };
    Ok(0)
}
