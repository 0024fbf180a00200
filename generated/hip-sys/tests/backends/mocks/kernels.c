#include "mock.h"

static int is_our_extra(void **extra) {
  return extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER && extra[1] == AT(0xb) && extra[2] == CU_LAUNCH_PARAM_BUFFER_SIZE &&
         extra[3] == AT(0x5) && extra[4] == CU_LAUNCH_PARAM_END;
}

CUresult cuLaunchKernel(CUfunction function, unsigned x, unsigned y, unsigned z, unsigned width, unsigned height,
                        unsigned depth, unsigned shared, CUstream stream, void **params, void **extra) {
  NEED_CONTEXT;
  EXPECT(function == AT(0xf) && x == 1 && y == 2 && z == 3 && width == 4 && height == 5 && depth == 6 && shared == 7);
  EXPECT(stream == CU_STREAM_PER_THREAD && !params && (!extra || is_our_extra(extra)));
  return CUDA_SUCCESS;
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned x, unsigned y, unsigned z, unsigned width,
                                   unsigned height, unsigned depth, unsigned shared, CUstream stream, void **params) {
  note("together;");
  return cuLaunchKernel(function, x, y, z, width, height, depth, shared, stream, params, NULL);
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options, void **values) {
  EXPECT(image && values && count == 2 && options[0] == CU_JIT_MAX_REGISTERS && options[1] == CU_JIT_MIN_CTA_PER_SM);
  *module = AT(0x30);
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  EXPECT(function == AT(0xf) && attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value == 65536);
  return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxPotentialBlockSize(int *grid, int *block, CUfunction function, CUoccupancyB2DSize sizer,
                                          size_t shared, int limit) {
  EXPECT(function == AT(0xf) && !sizer && shared == 48);
  *grid = 264;
  *block = limit;
  return CUDA_SUCCESS;
}

static CUDA_KERNEL_NODE_PARAMS kernel_node;

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                              const CUDA_KERNEL_NODE_PARAMS *params) {
  NEED_CONTEXT;
  EXPECT(graph == AT(0x9) && !after && !count && params->func == AT(0xf) && !params->kern && !params->ctx);
  EXPECT(params->gridDimX == 1 && params->gridDimZ == 3 && params->blockDimY == 5 && params->sharedMemBytes == 7);
  EXPECT(!params->extra || is_our_extra(params->extra));
  kernel_node = *params;
  *node = AT(CU_GRAPH_NODE_TYPE_KERNEL);
  return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *params) {
  EXPECT(!node);
  *params = kernel_node;
  return CUDA_SUCCESS;
}

/* The node's handle chooses the answer. */
CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type) {
  *type = node ? CU_GRAPH_NODE_TYPE_CONDITIONAL : CU_GRAPH_NODE_TYPE_BATCH_MEM_OP;
  return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeCopyAttributes(CUgraphNode dst, CUgraphNode src) {
  note("from %p to %p;", (void *)src, (void *)dst);
  return CUDA_SUCCESS;
}

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                              const CUDA_MEMSET_NODE_PARAMS *params, CUcontext context) {
  EXPECT(node && graph == AT(0x9) && !after && !count && context && context == current_context);
  EXPECT(params->dst == 0xd && params->pitch == 512 && params->value == 9 && params->elementSize == 4);
  EXPECT(params->width == 16 && params->height == 2);
  return CUDA_SUCCESS;
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node, const struct cudaMemcpy3DParms *copy) {
  EXPECT(!exec && !node && copy->kind == cudaMemcpyDeviceToHost && copy->extent.depth == 3);
  return cudaSuccess;
}

#if CUDART_VERSION < 13000
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t count) {
#else
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                     const cudaGraphEdgeData *edges, size_t count) {
  EXPECT(!edges);
#endif
  EXPECT(graph == AT(0x9) && count == 1 && *from == AT(1) && *to == AT(2));
  return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph, cudaGraphInstantiateParams *params) {
  EXPECT(exec && graph == AT(0x9) && params->flags == cudaGraphInstantiateFlagUpload && params->uploadStream == AT(5));
  params->errNode_out = AT(2);
  params->result_out = cudaGraphInstantiateInvalidStructure;
  return cudaErrorNotPermitted;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *info) {
  EXPECT(!exec && graph == AT(0x9));
  *info = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateErrorTopologyChanged, .errorNode = AT(2), .errorFromNode = AT(1)};
  return cudaErrorGraphExecUpdateFailure;
}
