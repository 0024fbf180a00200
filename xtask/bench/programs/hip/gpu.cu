// Launch latency and pinned bandwidth in CUDA C. `gpu/src/main.rs` is the same with Bindery.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

__global__ void saxpy(float, const float *, float *) {}

static const size_t BYTES = 64 << 20;
static cudaStream_t stream;

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorName(status));
        exit(1);
    }
}

// The seconds for one round, in the fastest of ten batches.
template <class Round> static double fastest(int rounds, Round round) {
    double best = 1e9;
    for (int batch = 0; batch < 10; batch++) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < rounds; i++) round();
        check(cudaStreamSynchronize(stream));
        std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        if (taken.count() / rounds < best) best = taken.count() / rounds;
    }
    return best;
}

int main() {
    float a = 2, *x, *y;
    check(cudaStreamCreate(&stream));
    check(cudaMalloc(&x, 256));
    check(cudaMalloc(&y, 256));
    void *args[] = {&a, &x, &y};
    auto launch = [&] { check(cudaLaunchKernel((void *)saxpy, 1, 64, args, 0, stream)); };
    auto wait = [] { check(cudaStreamSynchronize(stream)); };
    double queued = fastest(5000, launch);
    double waited = fastest(2000, [&] { launch(), wait(); });

    void *buffer, *host;
    check(cudaMalloc(&buffer, BYTES));
    check(cudaHostAlloc(&host, BYTES, cudaHostAllocPortable));
    memset(host, 0, BYTES);
    double up = fastest(10, [&] { check(cudaMemcpyAsync(buffer, host, BYTES, cudaMemcpyHostToDevice, stream)), wait(); });
    double down = fastest(10, [&] { check(cudaMemcpyAsync(host, buffer, BYTES, cudaMemcpyDeviceToHost, stream)), wait(); });

    printf("launch %f us\n", queued * 1e6);
    printf("launch_and_wait %f us\n", waited * 1e6);
    printf("pinned_upload %f GB/s\n", BYTES / up / 1e9);
    printf("pinned_download %f GB/s\n", BYTES / down / 1e9);
}
