using System.Runtime.InteropServices;

/// <summary>A context and a queue on PoCL's first device.</summary>
sealed unsafe class Pocl : IDisposable
{
    public readonly CLPlatformId Platform;
    public readonly CLContext Context;
    public readonly CLCommandQueue Queue;

    public Pocl()
    {
        Ok(clGetPlatformIDs(0, null, out uint count));
        var platforms = new CLPlatformId[count];
        Ok(clGetPlatformIDs(count, platforms, out Null<uint>()));
        Platform = platforms.Single(it => Name(it) == "Portable Computing Language");
        var devices = new CLDeviceId[1];
        Ok(clGetDeviceIDs(Platform, CLDeviceType.CL_DEVICE_TYPE_ALL, 1, devices, out _));
        Context = clCreateContext([CL_CONTEXT_PLATFORM, Platform.Handle, 0], 1, devices, null, null, out CLError status);
        Ok(status);
        Queue = clCreateCommandQueueWithProperties(Context, devices[0], null, out status);
        Ok(status);
    }

    static string? Name(CLPlatformId platform)
    {
        byte* name = stackalloc byte[256];
        Ok(clGetPlatformInfo(platform, CLPlatformInfo.CL_PLATFORM_NAME, 256, name, out _));
        return Marshal.PtrToStringUTF8((nint)name);
    }

    public CLMem Buffer(int[] values)
    {
        fixed (int* data = values)
        {
            var flags = CLMemFlags.CL_MEM_READ_WRITE | CLMemFlags.CL_MEM_COPY_HOST_PTR;
            CLMem buffer = clCreateBuffer(Context, flags, (nuint)values.Length * sizeof(int), data, out CLError status);
            Ok(status);
            return buffer;
        }
    }

    public int[] Read(CLMem buffer, uint count)
    {
        var values = new int[count];
        fixed (int* data = values)
        {
            Ok(clEnqueueReadBuffer(Queue, buffer, CLBool.CL_TRUE, 0, count * sizeof(int), data, 0, null, out Null<CLEvent>()));
        }
        return values;
    }

    public void Dispose()
    {
        Ok(clReleaseCommandQueue(Queue));
        Ok(clReleaseContext(Context));
    }
}
