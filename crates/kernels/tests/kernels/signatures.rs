use crate::launchers;
use bindery_kernels::Language::{self, Hip, OpenCl};

#[track_caller]
fn reads(language: Language, source: &str, expected: &[&str]) {
    assert_eq!(
        launchers(language, source, ""),
        Ok(expected.iter().map(|text| text.to_string()).collect())
    );
}

#[test]
fn opencl_parameters() {
    for (written, expected) in [
        ("float const __global * restrict x", "x:&Buffer<f32>"),
        ("__constant uchar4 *x", "x:&Buffer<[u8;4]>"),
        (
            "volatile global unsigned int *const x",
            "x:&mut Buffer<u32>",
        ),
        ("global long unsigned x[]", "x:&mut Buffer<u64>"),
        ("global void *x", "x:&mut Buffer<u8>"),
        (
            "global const half *__restrict__ __private x",
            "x:&Buffer<u16>",
        ),
        (
            "__local float3 *x __attribute__((aligned(16)))",
            "x:Local<[f32;4]>",
        ),
        ("const unsigned x", "x:u32"),
        ("private signed char x", "x:i8"),
        ("double16 x", "x:[f64;16]"),
        ("image2d_t x", "x:&Image"),
        ("__read_only image1d_buffer_t x", "x:&Image"),
        ("write_only image2d_array_t x", "x:&mut Image"),
        ("image3d_t __read_write x", "x:&mut Image"),
        ("const sampler_t x", "x:&Sampler"),
        ("queue_t x", "x:&DeviceQueue"),
        ("read_only pipe int x", "x:&Pipe<i32>"),
        ("write_only pipe float2 x", "x:&mut Pipe<[f32;2]>"),
        // These are only keywords in C++, or from OpenCL 2.0 on.
        (
            "global const int *class, int typename, int pipe",
            "class:&Buffer<i32>, typename:i32, pipe:i32",
        ),
        ("void", ""),
        ("", ""),
    ] {
        reads(
            OpenCl,
            &format!("kernel void k({written}) {{}}"),
            &[&format!("k({expected})")],
        );
    }
}

#[test]
fn hip_parameters() {
    for (written, expected) in [
        ("const float *__restrict__ x", "x:&Buffer<f32>"),
        ("float3 const *x", "x:&Buffer<[f32;3]>"),
        ("unsigned long long int *const x", "x:&mut Buffer<u64>"),
        ("bool *x, bool y", "x:&mut Buffer<u8>, y:bool"),
        (
            "std::size_t x, ::uint16_t y, int64_t z",
            "x:usize, y:u16, z:i64",
        ),
        ("long x, ulong2 y", "x:c_long, y:[c_ulong;2]"),
        ("const __grid_constant__ int4 x", "x:[i32;4]"),
        ("__half x, __half2 y, dim3 z", "x:u16, y:[u16;2], z:[u32;3]"),
        (
            "hipTextureObject_t x, const hipSurfaceObject_t y",
            "x:&Texture, y:&mut Surface",
        ),
        ("int x = 1 << 4, float y = max(1, 2)", "x:i32, y:f32"),
        ("int x = 1 << 4, int y = 64 >> 1", "x:i32, y:i32"),
        (
            "[[maybe_unused]] int, float *",
            "argument_0:i32, argument_1:&mut Buffer<f32>",
        ),
        // These are only keywords in OpenCL.
        (
            "int local, const int *kernel",
            "local:i32, kernel:&Buffer<i32>",
        ),
    ] {
        reads(
            Hip,
            &format!("__global__ void k({written}) {{}}"),
            &[&format!("k({expected})")],
        );
    }
}

#[test]
fn only_definitions_count() {
    let source = r#"
        // kernel void commented(int a) {}
        /* kernel void also(int a) {} */
        constant char text[] = "kernel void quoted(int a) {} \" /*";
        constant char brace = '{';
        #if 0
        it's kernel void dead(int a) {}
        #else
        kernel void first(int a);
        #endif
        float my_kernel(float a) { return a; }
        __attribute__((reqd_work_group_size(8, 1, 1))) __kernel __attribute__((vec_type_hint(int)))
        void fir\
st(int /* , float b */ a // )
        ) { if (a) {} }
        void kernel WORK_GROUP(64) second() {}
    "#;
    reads(OpenCl, source, &["first(a:i32)", "second()"]);
}

#[test]
fn hip_declarations() {
    let source = r#"
        const char *text = R"x(__global__ void quoted(int a) {} )" )x";
        const int many = 1'000;
        extern "C" { __global__ void __launch_bounds__(256, 2) first(int a) {} }
        namespace outer::inner { struct S { int x; }; static __global__ void second() noexcept {} }
        #ifdef WIDE
        __launch_bounds__(512) __global__ void third(int a) {
        #else
        __global__ void third(int a) {
        #endif
        }
        namespace other { __global__ void fourth(); }
        __global__ void other::fourth() {}
    "#;
    reads(
        Hip,
        source,
        &["first(a:i32)", "second()", "third(a:i32)", "fourth()"],
    );
    let renamed = launchers(
        Hip,
        source,
        "fn a = outer::inner::second; fn b = other::fourth; skip first; skip third",
    );
    assert_eq!(renamed.unwrap(), ["a()", "b()"]);
}

#[test]
fn what_surrounds_the_parameters_hides_no_kernel() {
    let source = "__global__ void a(int x) throw() {} __global__ auto b(int x) -> void {}";
    reads(Hip, source, &["a(x:i32)", "b(x:i32)"]);
    reads(
        OpenCl,
        "__kernel_exec(64, float4) void a(int x) {}",
        &["a(x:i32)"],
    );
    let source = "__global__ void a() {} __global__ void b(int x) NOEXCEPT {}";
    assert!(
        launchers(Hip, source, "")
            .unwrap_err()
            .contains("the macro `NOEXCEPT`")
    );
}

#[test]
fn an_attribute_that_changes_a_type_is_not_passed_over() {
    for attribute in ["ext_vector_type(4)", "__address_space__(3)"] {
        let source = format!("__global__ void k(float __attribute__(({attribute})) *x) {{}}");
        assert!(
            launchers(Hip, source, "")
                .unwrap_err()
                .contains("State its Rust types")
        );
    }
}

#[test]
fn a_stated_signature_has_as_many_parameters_as_a_plain_one() {
    let error = launchers(
        OpenCl,
        "kernel void k(global float *x, int n) {}",
        "fn k(x: f64)",
    );
    assert_eq!(error.unwrap_err(), "`k` has 2 parameters, and this has 1");
    assert!(launchers(OpenCl, "kernel void k(BOTH) {}", "fn k(x: f32, y: f32)").is_ok());
}

#[test]
fn names_that_rust_would_refuse() {
    let source = "__global__ void build(int self, int type, int gen, int self_, int $x, int _) {} __global__ void loop() {}";
    reads(
        Hip,
        source,
        &[
            "build_(self_:i32, r#type:i32, r#gen:i32, self__:i32, _x:i32, __:i32)",
            "r#loop()",
        ],
    );
}

#[test]
fn stated_types_and_instances() {
    let source = "
        #define REAL float
        __global__ void a(REAL x, const struct body *y, ns::Tile<float, 4> z, float **rows) {}
        template <typename T, int N = (3 > 2), class U = int> __global__ void b(const T *x, U y) {}
        template <> __global__ void b<int, 1, int>(const int *x, int y) {}
        template __global__ void b<char, 1, int>(const char *, int);
    ";
    let statements = r#"
        type REAL = f32; type body = Body; type "ns :: Tile<float,4>" = [f32; 4]; type "float*" = usize;
        fn b1 = b::<f64, 2, Body>; fn b2(x: &Buffer<u8>, y: i32) = b::<u8>;
    "#;
    assert_eq!(
        launchers(Hip, source, statements).unwrap(),
        [
            "b1(x:&Buffer<f64>, y:Body)",
            "b2(x:&Buffer<u8>, y:i32)",
            "a(x:f32, y:&Buffer<Body>, z:[f32;4], rows:&mut Buffer<usize>)"
        ]
    );
}

#[test]
fn files_as_people_save_them() {
    let clean =
        "// caf\u{e9}\n#define TWICE(x) \\\n  (2 * (x))\nkernel void k(\n\tglobal int *a) {}\n";
    let latin1: Vec<u8> = clean.chars().map(|letter| letter as u8).collect();
    for saved in [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        clean.trim_end().into(),
        latin1,
    ] {
        assert_eq!(
            launchers(OpenCl, saved, "").unwrap(),
            ["k(a:&mut Buffer<i32>)"]
        );
    }
    let utf16: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(launchers(OpenCl, utf16, "").unwrap_err().contains("UTF-16"));
    let error = launchers(
        OpenCl,
        "\u{feff}/*\r\n*/\r\nkernel void k(\\\r\nreal a) {}",
        "",
    )
    .unwrap_err();
    assert!(error.starts_with("k.file:4: "), "{error}");
}
