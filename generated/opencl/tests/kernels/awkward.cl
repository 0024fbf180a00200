// Saved on Windows, café.
__attribute__((reqd_work_group_size(2, 1, 1)))
__kernel void reverse(unsigned int const __global *restrict range, __local uint *queue,
		      volatile global uint type[], constant uchar *loop) {
    queue[get_local_id(0)] = range[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    type[get_local_id(0)] = queue[1 - get_local_id(0)] + *loop;
}

kernel void build(void) {} // \