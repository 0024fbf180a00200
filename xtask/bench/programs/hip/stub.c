/* A HIP runtime and compiler that do nothing, and answer just enough for a program's set-up. */

#include <stddef.h>
#include <string.h>

static long object;

#define NOTHING(name) int name(void) { return 0; }
#define GIVES(name, type, value) int name(type *out) { *out = value; return 0; }

GIVES(hipRuntimeGetVersion, int, 70125424)
GIVES(hipGetDeviceCount, int, 1)
GIVES(hipDeviceGet, int, 0)
GIVES(hipGetDevice, int, 0)
GIVES(hipStreamCreate, void *, &object)
GIVES(hipStreamCreateWithFlags, void *, &object)
GIVES(hipMalloc, void *, &object)
GIVES(hipModuleLoadData, void *, &object)
GIVES(hipModuleGetFunction, void *, &object)
GIVES(hiprtcCreateProgram, void *, &object)
NOTHING(hipMemsetAsync)
NOTHING(hipStreamSynchronize)
NOTHING(hipStreamDestroy)
NOTHING(hipModuleLaunchKernel)
NOTHING(hiprtcAddNameExpression)
NOTHING(hiprtcCompileProgram)
NOTHING(hiprtcGetCode)

/* The struct is longer than this, and so every name in it is a word. */
int hipGetDevicePropertiesR0600(char *properties) { memset(properties, 'a', 1200); return 0; }
int hiprtcGetCodeSize(void *program, size_t *size) { *size = 1; return 0; }
int hiprtcGetLoweredName(void *program, const char *name, const char **lowered) { *lowered = name; return 0; }
