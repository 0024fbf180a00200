/* The mock of CUDA is compiled against the real headers, so it sees each argument as CUDA would. */
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <string.h>

/* Adds to the text that the test takes with mock_take_log. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Fails the call unless an argument is what the test has sent. */
#define EXPECT(condition) do { if (!(condition)) { note("[not %s]", #condition); return 1; } } while (0)
#define AT(address) ((void *)(size_t)(address))

extern __thread CUcontext current_context;
#define NEED_CONTEXT do { if (!current_context) return CUDA_ERROR_INVALID_CONTEXT; } while (0)
