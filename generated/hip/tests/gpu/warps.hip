// Warp functions that only some lanes reach. The barrier keeps the other lanes from exiting.
// Without its width, the shuffle in the branch would wait for those lanes on NVIDIA.
extern "C" __global__ void vote(uint64_t *out) {
    unsigned lane = threadIdx.x;
    if (lane < 4) {
        uint64_t odd = __ballot(lane % 2);
        uint8_t all = __all(lane < 4) != 0, any = __any(lane >= 4) != 0;
        int16_t third = __shfl((int)lane * 10, 3, 4);
        if (lane == 0) { out[0] = odd; out[1] = all; out[2] = any; out[3] = third; }
    }
    __syncthreads();
    // The lanes leave this loop one by one, and are together again for the sum.
    int sum = 0;
    for (volatile unsigned round = 0; round < lane; round = round + 1) sum += 1;
    for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down(sum, step);
    uint64_t voters = __popcll(__ballot(lane % 2 ? out[0] < 100 : sum >= 0));
    if (lane == 0) { out[4] = sum; out[5] = voters; }
}

// NVIDIA lets the lanes that have left a loop on an atomic go on without the others.
extern "C" __global__ void sum_after_a_race(unsigned *counter, unsigned *wrong) {
    unsigned seen = 0, expected;
    do {
        expected = seen;
        seen = atomicCAS(counter, expected, expected + 1);
    } while (seen != expected);
    int sum = 1;
    for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor(sum, step);
    if (sum != warpSize) atomicAdd(wrong, 1u);
}
