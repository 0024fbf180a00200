#include "mock.h"
#include <stdarg.h>
#include <stdio.h>

static char text[4096], taken[4096];
static __thread int current_device;
__thread CUcontext current_context;

void note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + strlen(text), sizeof text - strlen(text), format, arguments);
  va_end(arguments);
}

const char *mock_take_log(void) {
  strcpy(taken, text);
  text[0] = 0;
  return taken;
}

cudaError_t cudaRuntimeGetVersion(int *version) { *version = CUDART_VERSION; return cudaSuccess; }
cudaError_t cudaGetDeviceCount(int *count) { *count = DEVICES; return DEVICES ? cudaSuccess : cudaErrorNoDevice; }
cudaError_t cudaGetDevice(int *device) { *device = current_device; return cudaSuccess; }
CUresult cuCtxGetCurrent(CUcontext *context) { *context = current_context; return CUDA_SUCCESS; }
cudaError_t cudaDeviceReset(void) { note("reset;"); return cudaSuccess; }
cudaError_t cudaGetLastError(void) { return cudaSuccess; }
cudaError_t cudaPeekAtLastError(void) { return cudaSuccess; }

cudaError_t cudaSetDevice(int device) {
  note("device %d;", device);
  current_device = device;
  current_context = AT(0xc0 + device);
  return cudaSuccess;
}

const char *cudaGetErrorName(cudaError_t error) {
  return error == cudaErrorMisalignedAddress ? "cudaErrorMisalignedAddress"
       : error == cudaErrorExternalDevice ? "cudaErrorExternalDevice" : "other";
}

const char *cudaGetErrorString(cudaError_t error) {
  return error == cudaErrorInvalidChannelDescriptor ? "bad channels" : error == cudaErrorExternalDevice ? "external" : "other";
}

/* The stream's handle chooses the answer. */
cudaError_t cudaStreamQuery(cudaStream_t stream) {
  const cudaError_t answers[] = {cudaErrorNotReady, cudaErrorInvalidChannelDescriptor, cudaErrorExternalDevice,
                                 cudaErrorMisalignedAddress};
  return answers[(size_t)stream];
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *all, int device) {
  EXPECT(all && device == 0);
  memset(all, 0, sizeof *all);
  strcpy(all->name, "Mock");
  all->major = 9;
  all->totalGlobalMem = 80ull << 30;
  all->multiProcessorCount = 132;
  all->maxTexture2D[1] = 65536;
  all->sharedMemPerMultiprocessor = 233472;
  all->sparseCudaArraySupported = 1;
  all->unifiedFunctionPointers = 7;
#if CUDART_VERSION < 13000
  all->clockRate = 1980000;
#endif
  return cudaSuccess;
}

static const int capabilities[2] = {CAPABILITIES};

CUresult cuDeviceGetCount(int *count) { *count = !!capabilities[0] + !!capabilities[1]; return CUDA_SUCCESS; }

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  if (device > 1 || !capabilities[device]) return CUDA_ERROR_INVALID_DEVICE;
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE: *value = 32; break;
  case CU_DEVICE_ATTRIBUTE_CLOCK_RATE: *value = 1980000; break;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = capabilities[device] / 10; break;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = capabilities[device] % 10; break;
  case CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH: *value = 5120; break;
  case CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH: *value = 131072; break;
  default: *value = 0;
  }
  return CUDA_SUCCESS;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  EXPECT(flags == cudaEventDisableTiming);
  *event = AT(0xe);
  return cudaSuccess;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID id, const cudaStreamAttrValue *value) {
  const struct cudaAccessPolicyWindow *window = &value->accessPolicyWindow;
  EXPECT(!stream && id == cudaStreamAttributeAccessPolicyWindow && window->base_ptr == AT(1) && window->num_bytes == 2);
  EXPECT(window->hitRatio == 0.5f && window->hitProp == cudaAccessPropertyPersisting);
  EXPECT(window->missProp == cudaAccessPropertyStreaming);
  return cudaSuccess;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID id, cudaStreamAttrValue *value) {
  EXPECT(!stream && id == cudaStreamAttributeAccessPolicyWindow);
  value->accessPolicyWindow = (struct cudaAccessPolicyWindow){.base_ptr = AT(1), .num_bytes = 2, .hitRatio = 0.5f,
      .hitProp = cudaAccessPropertyPersisting, .missProp = cudaAccessPropertyStreaming};
  return cudaSuccess;
}

CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  EXPECT(!stream && address == 0x10 && value == 3 && flags == CU_STREAM_WAIT_VALUE_EQ);
  return CUDA_SUCCESS;
}
