#include "mock.h"

nvrtcResult nvrtcVersion(int *major, int *minor) {
  *major = CUDA_VERSION / 1000;
  *minor = 0;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options) {
  EXPECT(!program);
  for (int index = 0; index < count; index++) note("%s ", options[index]);
  return NVRTC_SUCCESS;
}

CUresult cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *link) {
  NEED_CONTEXT;
  EXPECT(!count && !options && !values);
  *link = AT(0x11);
  return CUDA_SUCCESS;
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType kind, void *data, size_t size, const char *name, unsigned count,
                       CUjit_option *options, void **values) {
  EXPECT(link == AT(0x11) && data && !name && !count && !options && !values);
  note("%zu bytes of %s;", size, kind == CU_JIT_INPUT_CUBIN ? "cubin" : kind == CU_JIT_INPUT_PTX ? "PTX" : "other");
  return CUDA_SUCCESS;
}

CUresult cuLinkComplete(CUlinkState link, void **code, size_t *size) {
  EXPECT(link == AT(0x11) && code && size);
  return CUDA_ERROR_INVALID_PTX;
}
