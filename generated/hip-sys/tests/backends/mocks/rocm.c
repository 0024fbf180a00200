/* AMD's runtime and hiprtc, as far as loading goes. VERSION and DEVICES come from the test. */
#include <stdio.h>

int hipRuntimeGetVersion(int *version) { *version = VERSION; return 0; }
int hipGetDeviceCount(int *count) { *count = DEVICES; return DEVICES ? 0 : 100; }
int hipGetDeviceProperties(char *name, int device) { (void)device; *name = '5'; return 0; }
int hipGetDevicePropertiesR0600(char *name, int device) { (void)device; *name = '6'; return 0; }
int hipDrvGraphAddMemsetNode(void) { return 0; }
int hiprtcVersion(int *major, int *minor) { *major = 9; *minor = VERSION / 100000 % 100; return 0; }

/* Each allocator gives the name of its kind of memory. */
int hipHostMalloc(const char **memory) { *memory = "host"; return 0; }
int hipHostAlloc(const char **memory) { *memory = VERSION < 60300000 ? "device" : "host"; return 0; }

/* Like HIP 7's, this compiler has no sized integers. The host's compiler checks the source. */
int hiprtcCreateProgram(void *program, const char *source) {
  (void)program;
  FILE *compiler = popen("c++ -fsyntax-only -x c++ -", "w");
  fputs(source, compiler);
  return pclose(compiler) ? 6 : 0;
}
