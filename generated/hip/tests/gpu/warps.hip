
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
