/* Usage: calls launch|info ITERATIONS */

#include "setup.h"
#include <string.h>

int main(int count, char **args) {
    if (count != 3) return 2;
    int iterations = atoi(args[2]);
    struct setup it = set_up();
    cl_command_queue queue = it.queue;
    cl_kernel kernel = it.kernel;
    cl_device_id device = it.device;
    if (strcmp(args[1], "launch") == 0) {
        for (int i = 0; i < iterations; i++) launch(queue, kernel, &it.x, &it.y);
    } else {
        for (int i = 0; i < iterations; i++) {
            cl_uint units;
            check(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
            volatile cl_uint used = units;
            (void)used;
        }
    }
}
