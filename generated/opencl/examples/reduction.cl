kernel void sum(global const uint *values, uint len, local ulong *partial, global ulong *sums) {
    size_t i = get_global_id(0), own = get_local_id(0);
    partial[own] = i < len ? values[i] : 0;
    for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (own < step) partial[own] += partial[own + step];
    }
    if (own == 0) sums[get_group_id(0)] = partial[0];
}
