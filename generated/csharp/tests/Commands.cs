using System.Runtime.InteropServices;

static unsafe class Commands
{
    public static void KernelWithTextAndCallback(Pocl pocl)
    {
        string[] sources = ["// Größe × 😀\n", "kernel void add(global int *x, int4 by) { x[get_global_id(0)] += by.w * SCALE; }"];
        CLProgram program = clCreateProgramWithSource(pocl.Context, 2, sources, null, out CLError status);
        Ok(status);
        byte* source = stackalloc byte[256];
        Ok(clGetProgramInfo(program, CLProgramInfo.CL_PROGRAM_SOURCE, 256, source, out _));
        Equal(string.Concat(sources), Marshal.PtrToStringUTF8((nint)source));
        Ok(clBuildProgram(program, 0, null, "-DSCALE=10", null, null));
        CLKernel kernel = clCreateKernel(program, "add", out status);
        Ok(status);

        CLMem buffer = pocl.Buffer([1, 2, 3]);
        var by = new CLInt4 { w = 7 };
        Ok(clSetKernelArg(kernel, 0, (nuint)sizeof(CLMem), &buffer));
        Ok(clSetKernelArg(kernel, 1, (nuint)sizeof(CLInt4), &by));
        Ok(clEnqueueNDRangeKernel(pocl.Queue, kernel, 1, null, [3], null, 0, null, out CLEvent done));
        var called = new TaskCompletionSource<(CLEvent, int)>();
        Ok(clSetEventCallback(done, CLExecutionStatus.CL_COMPLETE, &OnDone, (void*)(nint)GCHandle.Alloc(called)));
        Same([71, 72, 73], pocl.Read(buffer, 3));
        Equal((done, 0), called.Task.WaitAsync(TimeSpan.FromMinutes(1)).Result);
        Ok(clReleaseEvent(done));
        Ok(clReleaseMemObject(buffer));
        Ok(clReleaseKernel(kernel));
        Ok(clReleaseProgram(program));
    }

    [UnmanagedCallersOnly]
    static void OnDone(CLEvent done, int status, void* data)
    {
        var handle = (GCHandle)(nint)data;
        ((TaskCompletionSource<(CLEvent, int)>)handle.Target!).SetResult((done, status));
        handle.Free();
    }

    public static void CommandBuffer(Pocl pocl)
    {
        var extensions = new CLExtensions(pocl.Platform);
        Equal(true, extensions.Has(nameof(extensions.clCreateCommandBufferKHR)));
        CLCommandBufferKhr commands = extensions.clCreateCommandBufferKHR(1, [pocl.Queue], null, out CLError status);
        Ok(status);
        CLMem buffer = pocl.Buffer([1, 2, 3, 4]);
        int pattern = 9;
        Ok(extensions.clCommandFillBufferKHR(commands, default, null, buffer, &pattern, 4, 4, 8, 0, null, out _, out Null<CLMutableCommandKhr>()));
        Ok(extensions.clFinalizeCommandBufferKHR(commands));
        Same([1, 2, 3, 4], pocl.Read(buffer, 4));
        Ok(extensions.clEnqueueCommandBufferKHR(0, null, commands, 0, null, out Null<CLEvent>()));
        Same([1, 9, 9, 4], pocl.Read(buffer, 4));
        Ok(extensions.clReleaseCommandBufferKHR(commands));
        Ok(clReleaseMemObject(buffer));

        Equal(false, extensions.Has(nameof(extensions.clSetPerfHintQCOM)));
        Throws<EntryPointNotFoundException>(() => _ = extensions.clSetPerfHintQCOM);
    }
}
