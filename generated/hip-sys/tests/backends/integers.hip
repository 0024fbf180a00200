// Compiles if each sized integer has its size and its sign.
#define CHECK(bits) \
  static_assert(sizeof(int##bits##_t) * 8 == bits && int##bits##_t(-1) < 0, "signed"); \
  static_assert(sizeof(std::uint##bits##_t) * 8 == bits && uint##bits##_t(-1) > 0, "unsigned");
CHECK(8) CHECK(16) CHECK(32) CHECK(64)
