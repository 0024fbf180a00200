/* AMD's runtime and hiprtc, as far as loading goes. VERSION and DEVICES come from the test. */

int hipRuntimeGetVersion(int *version) { *version = VERSION; return 0; }
int hipGetDeviceCount(int *count) { *count = DEVICES; return DEVICES ? 0 : 100; }
int hipGetDeviceProperties(char *name, int device) { (void)device; *name = '5'; return 0; }
int hipGetDevicePropertiesR0600(char *name, int device) { (void)device; *name = '6'; return 0; }
int hipDrvGraphAddMemsetNode(void) { return 0; }
int hiprtcVersion(int *major, int *minor) { *major = 9; *minor = 0; return 0; }
