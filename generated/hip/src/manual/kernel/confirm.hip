// Compares a kernel's parameters with what Rust passes. Every name is prefixed, since the source
// before this may have defined any other as a macro. A size or a class of 0 stands for any.
template <class... bindery_all> struct bindery_list { enum { bindery_count = sizeof...(bindery_all) }; };
template <class... bindery_all> __device__ bindery_list<bindery_all...> bindery_parameters(void (*)(bindery_all...));

struct bindery_absent {};
template <int, class> struct bindery_nth { typedef bindery_absent bindery_type; };
template <class bindery_t, class... bindery_all>
struct bindery_nth<0, bindery_list<bindery_t, bindery_all...>> { typedef bindery_t bindery_type; };
template <int bindery_i, class bindery_t, class... bindery_all>
struct bindery_nth<bindery_i, bindery_list<bindery_t, bindery_all...>> : bindery_nth<bindery_i - 1, bindery_list<bindery_all...>> {};

template <class, class> struct bindery_same { enum { bindery_fits = 0 }; };
template <class bindery_t> struct bindery_same<bindery_t, bindery_t> { enum { bindery_fits = 1 }; };

// 1 for a signed integer, 2 for an unsigned one, 3 for floating point. Plain `char` may be either.
template <class bindery_t> struct bindery_element { enum { bindery_size = sizeof(bindery_t), bindery_class = 0 }; };
template <> struct bindery_element<void> { enum { bindery_size = 0, bindery_class = 0 }; };
template <class bindery_t> struct bindery_element<const bindery_t> : bindery_element<bindery_t> {};
template <class bindery_t> struct bindery_element<volatile bindery_t> : bindery_element<bindery_t> {};
template <class bindery_t> struct bindery_element<const volatile bindery_t> : bindery_element<bindery_t> {};
template <class bindery_t> struct bindery_element<bindery_t &> : bindery_element<bindery_t> {};
#define bindery_number(type, class_) template <> struct bindery_element<type> { enum { bindery_size = sizeof(type), bindery_class = class_ }; };
bindery_number(signed char, 1) bindery_number(short, 1) bindery_number(int, 1) bindery_number(long, 1) bindery_number(long long, 1)
bindery_number(unsigned char, 2) bindery_number(unsigned short, 2) bindery_number(unsigned, 2) bindery_number(unsigned long, 2)
bindery_number(unsigned long long, 2) bindery_number(bool, 2) bindery_number(decltype(0.0f), 3) bindery_number(decltype(0.0), 3)

template <class bindery_t, int bindery_bytes, int bindery_kind> struct bindery_like {
    enum { bindery_size = bindery_element<bindery_t>::bindery_size, bindery_class = bindery_element<bindery_t>::bindery_class };
    enum { bindery_fits = (!bindery_size || !bindery_bytes || bindery_size == bindery_bytes) && (!bindery_class || !bindery_kind || bindery_class == bindery_kind) };
};

template <class bindery_t, int bindery_bytes, int bindery_kind> struct bindery_value : bindery_like<bindery_t, bindery_bytes, bindery_kind> {};
template <class bindery_t, int bindery_bytes, int bindery_kind> struct bindery_value<bindery_t *, bindery_bytes, bindery_kind> { enum { bindery_fits = 0 }; };

template <class, bool, int, int> struct bindery_pointer { enum { bindery_fits = 0 }; };
template <class bindery_t, bool bindery_writable, int bindery_bytes, int bindery_kind>
struct bindery_pointer<bindery_t *, bindery_writable, bindery_bytes, bindery_kind> {
    enum { bindery_fits = bindery_like<bindery_t, bindery_bytes, bindery_kind>::bindery_fits && (bindery_writable || bindery_same<bindery_t, const bindery_t>::bindery_fits) };
};

// NVRTC has no `offsetof`, but takes the address of a member of null as a constant.
#ifdef __clang__
#pragma clang diagnostic ignored "-Winvalid-offsetof"
#define bindery_offset_of(type, field) __builtin_offsetof(type, field)
#else
#define bindery_offset_of(type, field) ((decltype(sizeof(0)))__INTADDR__(&((type *)0)->field))
#endif
