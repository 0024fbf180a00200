/* Times launches and pinned transfers on a real device. Prints `case value unit` for each. */

#include "setup.h"
#include <string.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

/* The seconds for one round, in the fastest of ten batches. */
#define TIME(seconds, rounds, ...) \
    double seconds = 1e9; \
    for (int batch = 0; batch < 10; batch++) { \
        double start = now(); \
        for (int round = 0; round < rounds; round++) { __VA_ARGS__; } \
        check(clFinish(it.queue)); \
        double each = (now() - start) / rounds; \
        if (each < seconds) seconds = each; \
    }

int main(void) {
    const size_t bytes = 64 << 20;
    struct setup it = set_up();
    TIME(queued, 5000, launch(it.queue, it.kernel, &it.x, &it.y))
    TIME(waited, 2000, launch(it.queue, it.kernel, &it.x, &it.y); check(clFinish(it.queue)))

    cl_int status;
    cl_mem device = buffer(it.context, CL_MEM_READ_WRITE, bytes);
    cl_mem pinned = buffer(it.context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
    void *host = clEnqueueMapBuffer(it.queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
    check(status);
    memset(host, 0, bytes);
    TIME(up, 10, check(clEnqueueWriteBuffer(it.queue, device, CL_TRUE, 0, bytes, host, 0, NULL, NULL)))
    TIME(down, 10, check(clEnqueueReadBuffer(it.queue, device, CL_TRUE, 0, bytes, host, 0, NULL, NULL)))

    printf("launch %f us\nlaunch_and_wait %f us\n", queued * 1e6, waited * 1e6);
    printf("pinned_upload %f GB/s\npinned_download %f GB/s\n", bytes / up / 1e9, bytes / down / 1e9);
}
