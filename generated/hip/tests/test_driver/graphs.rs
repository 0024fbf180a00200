//! The shape of graphs, their clones and their instances.

use crate::driver::{answer, assert_called, assert_invalid, count, last};
use crate::fixture::{Fixture, Probe, add_increment};
use crate::harness::{cases, leak_on_purpose};
use bindery_hip::*;

cases! {
    edges_order_the_nodes,
    a_graph_tells_its_shape,
    strange_nodes_are_refused,
    a_clone_has_nodes_of_its_own,
    an_instance_disables_nodes,
    an_update_trades_what_an_instance_keeps,
    user_objects_live_as_long_as_their_holders,
}

fn edges_order_the_nodes() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(1)?);
    let fill = graph.add_fill(&[], &mut buffer, .., 5)?;
    let launch = add_increment(&mut graph, &[fill, fill], &fixture.kernel()?, &mut buffer)?;
    fixture.run(&graph)?;
    assert_eq!(fixture.read(&buffer)?, [6]);
    graph.remove_edge(fill, launch)?;
    graph.add_edge(launch, fill)?;
    fixture.run(&graph)?;
    assert_eq!(fixture.read(&buffer)?, [5]);
    Ok(())
}

fn a_graph_tells_its_shape() -> Result<()> {
    let mut graph = Graph::new(&Device::new(1)?)?;
    assert_eq!((graph.nodes()?, graph.edges()?), (vec![], vec![]));
    let root = graph.add_empty(&[])?;
    let leaf = graph.add_callback(&[root], || ())?;
    assert_eq!(
        (graph.nodes()?, graph.root_nodes()?),
        (vec![root, leaf], vec![root])
    );
    assert_eq!(
        (graph.dependencies(leaf)?, graph.dependents(root)?),
        (vec![root], vec![leaf])
    );
    assert_eq!(
        (graph.edges()?, graph.node_type(leaf)?),
        (vec![(root, leaf)], NodeType::HOST)
    );
    graph.write_dot("a.dot")?;
    assert_eq!(last("hipGraphDebugDotPrint").text("path"), "a.dot");
    Ok(())
}

fn strange_nodes_are_refused() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(1)?);
    let (own, removed) = (
        graph.add_empty(&[])?,
        graph.add_fill(&[], &mut buffer, .., 1)?,
    );
    let mut exec = graph.instantiate()?;
    let later = graph.add_fill(&[], &mut buffer, .., 1)?;
    graph.remove(removed)?;
    for node in [removed, Graph::new(&fixture.device)?.add_empty(&[])?] {
        assert_invalid("not in this graph", || graph.add_empty(&[node]));
        assert_invalid("not in this graph", || graph.add_edge(own, node));
        assert_invalid("not in this graph", || graph.remove(node));
        assert_invalid("not in this graph", || {
            exec.set_fill(node, &mut buffer, .., 2)
        });
    }
    assert_invalid("not in this graph", || exec.set_enabled(later, false));
    assert_invalid("wait for itself", || graph.add_edge(own, own));
    Ok(())
}

fn a_clone_has_nodes_of_its_own() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(1)?);
    let node = add_increment(&mut graph, &[], &fixture.kernel()?, &mut buffer)?;
    let clone = graph.try_clone()?;
    assert_eq!(clone.nodes()?, [graph.find_in_clone(node, &clone)?]);
    assert_invalid("not in this graph", || clone.grid(node));
    drop(graph);
    fixture.run(&clone)?;
    assert_eq!(fixture.read(&buffer)?, [1]);
    Ok(())
}

fn an_instance_disables_nodes() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(1)?);
    let node = add_increment(&mut graph, &[], &fixture.kernel()?, &mut buffer)?;
    assert_invalid("flags", || {
        graph.instantiate_with_flags(InstantiateFlags::from_raw(4))
    });
    let mut exec = graph.instantiate_with_flags(InstantiateFlags::USE_NODE_PRIORITY)?;
    assert_called("hipGraphInstantiateWithFlags", &[("flags", 8)]);
    // NVIDIA leaves this flag out.
    answer("hipGraphExecGetFlags", "flags", 0_u64);
    assert_eq!(exec.flags()?, InstantiateFlags::USE_NODE_PRIORITY);
    fixture.stream.upload_graph_async(&mut exec)?;
    fixture.stream.launch_graph_async(&mut exec)?;
    exec.set_enabled(node, false)?;
    fixture.stream.launch_graph(&mut exec)?;
    assert_eq!(
        (fixture.read(&buffer)?, exec.is_enabled(node)?),
        (vec![1], false)
    );
    Ok(())
}

fn an_update_trades_what_an_instance_keeps() -> Result<()> {
    let fixture = Fixture::new()?;
    let fill = || {
        Graph::capture(&fixture.device, |capture| {
            capture.fill(&mut fixture.zeros(1)?, .., 1)
        })
    };
    let mut exec = fill()?.instantiate()?;
    for _ in 0..3 {
        fixture.stream.launch_graph_async(&mut exec)?;
        // SAFETY: the graphs have the same shape.
        unsafe { exec.update(&fill()?) }?;
        // One belongs to the graph that the instance was made from.
        assert_eq!(count("device memory"), 2);
    }
    Ok(())
}

fn user_objects_live_as_long_as_their_holders() -> Result<()> {
    let (device, probe) = (Device::new(1)?, Probe::default());
    let (mut graph, object) = (
        Graph::new(&device)?,
        UserObject::new(&device, probe.closure())?,
    );
    // SAFETY: only this thread has the graph, which has the reference that it gives up.
    unsafe {
        graph.retain(&object)?;
        graph.retain(&object)?;
        graph.release(&object)?;
    }
    drop(object);
    assert_eq!(probe.calls_and_closures(), (0, 1));
    drop(graph);
    assert_eq!(probe.calls_and_closures(), (1, 0));
    leak_on_purpose(&["hipUserObject_t"], || {
        UserObject::new(&device, || ())?.retain()
    })
}
