//! Random signatures, each reached in one of the ways that C has to lead to a function.

use super::choices::Random;
use super::types::CType;
use super::{Check, Program};

/// One parameter, in C and in Rust.
struct Param {
    declaration: String,
    /// The type of the bytes that travel.
    passed: String,
    argument: String,
}

pub fn declare(random: &mut Random, program: &mut Program, pool: &[CType], count: usize) {
    for index in 0..count {
        let way = random.below(10);
        // Eight parameters do not all fit into registers.
        let arity = random.pick(&[1, 1, 2, 2, 3, 8]);
        let params: Vec<_> = (0..arity)
            .map(|place| param(random, program, pool, place, way < 4))
            .collect();
        let result = by_value(random, pool);
        declare_call(program, &format!("call{index}"), way, &params, &result);
    }
}

fn by_value(random: &mut Random, pool: &[CType]) -> String {
    loop {
        // The small ones are those that go in registers.
        let ty = random.pick(pool);
        if !ty.is_array && (ty.weight <= 4 || ty.weight <= 40 && random.one_in(3)) {
            return ty.name;
        }
    }
}

fn param(
    random: &mut Random,
    program: &mut Program,
    pool: &[CType],
    place: usize,
    may_be_array: bool,
) -> Param {
    let ty = random.pick(pool);
    if !may_be_array || ty.is_overaligned || !random.one_in(6) {
        let passed = by_value(random, pool);
        return Param {
            declaration: format!("{passed} p{place}"),
            passed,
            argument: format!("given({place})"),
        };
    }
    let (brackets, each) = random.pick(&[
        ("[]", 1),
        ("[static 3]", 1),
        ("[][2]", 2),
        ("[side][side]", 1),
        ("[2][side][3]", 3),
    ]);
    program.facts.push(format!("{each} * sizeof({})", ty.name));
    Param {
        declaration: format!("{} p{place}{brackets}", ty.name),
        passed: POINTER.into(),
        argument: format!("elements({place}, {})", program.facts.len() - 1),
    }
}

/// The name of `void *` among the scalars.
const POINTER: &str = "s10";

fn declare_call(program: &mut Program, name: &str, way: usize, params: &[Param], result: &str) {
    let each = |text: &dyn Fn(usize, &Param) -> String, between| {
        let texts = params
            .iter()
            .enumerate()
            .map(|(place, param)| text(place, param));
        texts.collect::<Vec<_>>().join(between)
    };
    let list = each(&|_, param| param.declaration.clone(), ", ");
    let arguments = each(&|_, param| param.argument.clone(), ", ");
    let body = each(&|place, _| format!("SEE({place}, p{place});"), " ")
        + &format!(" {result} r; TAKE(RESULT, r); return r;");
    let convention = if way == 9 && cfg!(target_arch = "x86_64") {
        "__attribute__((ms_abi))"
    } else {
        ""
    };
    let callee = format!("static {result} {convention} {name}_callee({list}) {{ {body} }}\n");
    let arity = params.len();
    let (types, prototype, definition, call) = match way {
        ..4 => (
            String::new(),
            format!("{result} {name}({list})"),
            body,
            format!("see(RESULT, {name}({arguments}).unwrap())"),
        ),
        4 | 5 => {
            let takes = each(
                &|place, param| format!("{}; TAKE({place}, p{place});", param.declaration),
                " ",
            );
            let passes = each(&|place, _| format!("p{place}"), ", ");
            let body = format!("{takes} {result} r = callback({passes}); SEE(RESULT, r);");
            (
                String::new(),
                format!("void {name}({result} (*callback)({list}))"),
                body,
                format!("{name}(Some(callee_{arity})).unwrap()"),
            )
        }
        6 => (
            String::new(),
            format!("void {name}(void outer({result} (*inner)({list})))"),
            format!("outer({name}_callee);"),
            format!("{name}(Some(caller_{arity})).unwrap()"),
        ),
        7 => (
            format!("struct {name} {{ {result} (*(*find)(int line))({list}); }};\n"),
            format!("void {name}_fill(struct {name} *table)"),
            format!(
                "{result} (*{name}_find(int))({list}); table->find = {name}_find; }}\n{result} (*{name}_find(int line))({list}) {{ return line == 7 ? {name}_callee : 0;"
            ),
            format!(
                "let mut table = {name}::default(); {name}_fill(&mut table).unwrap(); see(RESULT, table.find.unwrap()(7).unwrap()({arguments}))"
            ),
        ),
        _ => {
            let (types, prototype) = match way {
                8 => (
                    String::new(),
                    format!("{result} (*{name}(int line))({list})"),
                ),
                _ => (
                    format!("typedef {result} {convention} {name}_type({list});\n"),
                    format!("{name}_type *{name}(int line)"),
                ),
            };
            (
                types,
                prototype,
                format!("return line == 7 ? {name}_callee : 0;"),
                format!("see(RESULT, {name}(7).unwrap().unwrap()({arguments}))"),
            )
        }
    };
    let prepares = each(
        &|place, param| format!("prepare({place}, sizeof({0}), mark_{0});", param.passed),
        " ",
    );
    let arrivals = each(&|place, _| format!("has_arrived({place})"), " && ");
    program.header += &format!(
        "{types}{prototype};\nvoid {name}_prepare(void);\nint {name}_has_arrived(void);\n"
    );
    program.library += &format!(
        "{callee}{prototype} {{ {definition} }}\n\
         void {name}_prepare(void) {{ {prepares} prepare(RESULT, sizeof({result}), mark_{result}); }}\n\
         int {name}_has_arrived(void) {{ return {arrivals} && has_arrived(RESULT); }}\n"
    );
    let code = format!(
        "{name}_prepare().unwrap();\n{call};\nexpect({name}_has_arrived() == Ok(1), {prototype:?});\n"
    );
    program.checks.push(Check {
        name: name.into(),
        is_call: true,
        code,
    });
}
