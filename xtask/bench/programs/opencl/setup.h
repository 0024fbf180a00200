/* What both C programs start from. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static void fail(cl_int status) {
    fprintf(stderr, "OpenCL status %d\n", status);
    exit(1);
}

static inline void check(cl_int status) {
    if (status != CL_SUCCESS) fail(status);
}

struct setup {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem x, y;
};

static cl_mem buffer(cl_context context, cl_mem_flags flags, size_t bytes) {
    cl_int status;
    cl_mem memory = clCreateBuffer(context, flags, bytes, NULL, &status);
    check(status);
    return memory;
}

/* On the first device of the first platform. */
static struct setup set_up(void) {
    const char *source = "kernel void saxpy(float a, global const float *x, global float *y) {}";
    struct setup it;
    cl_platform_id platform;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &it.device, NULL));
    it.context = clCreateContext(NULL, 1, &it.device, NULL, NULL, &status);
    check(status);
    it.queue = clCreateCommandQueue(it.context, it.device, 0, &status);
    check(status);
    cl_program program = clCreateProgramWithSource(it.context, 1, &source, NULL, &status);
    check(status);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    it.kernel = clCreateKernel(program, "saxpy", &status);
    check(status);
    it.x = buffer(it.context, CL_MEM_READ_WRITE, 64 * sizeof(float));
    it.y = buffer(it.context, CL_MEM_READ_WRITE, 64 * sizeof(float));
    return it;
}

static const float a = 2;
static const size_t work_items = 64;

static inline void launch(cl_command_queue queue, cl_kernel kernel, const cl_mem *x, const cl_mem *y) {
    check(clSetKernelArg(kernel, 0, sizeof a, &a));
    check(clSetKernelArg(kernel, 1, sizeof *x, x));
    check(clSetKernelArg(kernel, 2, sizeof *y, y));
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL));
}
